"""The loop that both line front ends run: answer each line, and report each change."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.work.work import WorkCancelled
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.view import ChatLine, MatchView
from sshgame.backend.session.events import SessionEvent
from sshgame.backend.session.session import Session
from sshgame.lineio.lines import InputSignal
from sshgame.lineio.stream import LineStream


def new_chat(before: MatchView | None, now: MatchView) -> list[ChatLine]:
    """Return the lines in `now` that were not in `before`."""
    reported = {line.number for line in before.chat} if before else set()
    return [line for line in now.chat if line.number not in reported]


class Conversation(ABC):
    def __init__(self, stream: LineStream, session: Session) -> None:
        self.stream = stream
        self.session = session
        self._reported: dict[MatchHandle, MatchView | None] = {}
        self._deferred: dict[MatchHandle, None] = {}
        self._carried_chat: dict[MatchHandle, set[int]] = {}
        """The lines that a rematch begins with, and that this client has had already."""

    @abstractmethod
    async def begin(self) -> None:
        """Greet the client, and call `listen`. A Refusal goes to `refuse`."""

    @abstractmethod
    async def answer(self, line: bytes) -> None:
        """Act on one line. A Refusal goes to `refuse`."""

    @abstractmethod
    def refuse(self, refusal: Refusal) -> None:
        """Tell the client why nothing was done."""

    @abstractmethod
    def on_event(self, event: SessionEvent) -> None:
        """Tell the client of something that happened to its session."""

    @abstractmethod
    def report(self, handle: MatchHandle, before: MatchView | None, now: MatchView) -> None:
        """`before` is what was last reported, or None if the client is to be told everything."""

    async def run(self) -> None:
        """Until the session ends, or the input does and all of it is answered."""
        self.stream.on_interrupt = self.session.work.cancel
        self.stream.channel.attach(self.stream)
        try:
            await self._converse()
        finally:
            # What happens after the last answer does not matter to a client that has finished.
            self.session.listen(lambda _event: None)
            for handle in self._reported:
                handle.listen(None)

    async def _converse(self) -> None:
        try:
            await self.session.work.in_turn(self.begin)
        except WorkCancelled:
            return
        except Refusal as refusal:
            self.refuse(refusal)
        while self.session.end_reason is None:
            line = await self.stream.read()
            if line is not None or not self.stream.channel.congested:
                self._report_deferred()
            if line is InputSignal.HANG_UP:
                break
            if line is not None and self.session.end_reason is None:
                await self._answer_or_refuse(line)

    def listen(self) -> None:
        """For `begin` to call, once it has said what must come first."""
        self.session.listen(self._on_event)

    def follow(self, handle: MatchHandle) -> None:
        """Report the whole match now, and each change from then on."""
        for view in self._reported.values():
            if view and view.id == handle.view.rematch_of:
                self._carried_chat[handle] = {line.number for line in view.chat}
        self._reported = {other: view for other, view in self._reported.items() if not other.closed}
        self._reported[handle] = None
        handle.listen(partial(self._changed, handle))
        self._report(handle)

    async def _answer_or_refuse(self, line: bytes | InputSignal) -> None:
        try:
            if isinstance(line, InputSignal):
                raise Refusal(
                    RefusalCode.LIMIT, f"A line is at most {self.stream.line_bytes} bytes long."
                )
            await self.session.work.in_turn(partial(self.answer, line))
        except Refusal as refusal:
            # Once the session has ended, its farewell says all that there is to say.
            if self.session.end_reason is None:
                self._report_deferred()
                self.refuse(refusal)

    def _on_event(self, event: SessionEvent) -> None:
        self.on_event(event)
        self.stream.wake()

    def _changed(self, handle: MatchHandle) -> None:
        if self.stream.channel.congested:
            self._deferred[handle] = None
            self.stream.wake()
        else:
            self._report(handle)

    def _report_deferred(self) -> None:
        for handle in tuple(self._deferred):
            self._report(handle)

    def _report(self, handle: MatchHandle) -> None:
        self._deferred.pop(handle, None)
        if not handle.closed:
            before, now = self._reported[handle], handle.view
            self._reported[handle] = now
            if had := self._carried_chat.pop(handle, None):
                now = replace(now, chat=tuple(line for line in now.chat if line.number not in had))
            self.report(handle, before, now)
