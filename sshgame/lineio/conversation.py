"""The loop that both line front ends run: answer each line, and report each change."""

from abc import ABC, abstractmethod
from functools import partial

from sshgame.backend import (
    ChatLine,
    MatchHandle,
    MatchView,
    Refusal,
    RefusalCode,
    Session,
    SessionEvent,
)
from sshgame.lineio.splitting import Signal
from sshgame.lineio.wire import Wire


def new_chat(before: MatchView | None, now: MatchView) -> list[ChatLine]:
    told = {line.number for line in before.chat} if before else set()
    return [line for line in now.chat if line.number not in told]


class Conversation(ABC):
    def __init__(self, wire: Wire, session: Session) -> None:
        self.wire = wire
        self.session = session
        self._reported: dict[MatchHandle, MatchView | None] = {}
        self._held_back: dict[MatchHandle, None] = {}

    @abstractmethod
    async def begin(self) -> None: ...

    @abstractmethod
    async def answer(self, line: bytes) -> None: ...

    @abstractmethod
    def refuse(self, refusal: Refusal) -> None: ...

    @abstractmethod
    def hear(self, news: SessionEvent) -> None: ...

    @abstractmethod
    def report(self, handle: MatchHandle, before: MatchView | None, now: MatchView) -> None:
        """`before` is what was last reported, or None if the client is to be told everything."""

    async def run(self) -> None:
        """Until the session ends, or the input does and all of it is answered."""
        self.wire.channel.attach(self.wire)
        try:
            await self._converse()
        finally:
            # What happens after the last answer is no news to a client that has finished.
            self.session.listen(lambda _news: None)
            for handle in self._reported:
                handle.listen(None)

    async def _converse(self) -> None:
        try:
            await self.begin()
        except Refusal as refusal:
            self.refuse(refusal)
        while self.session.end_reason is None:
            line = await self.wire.read()
            if line is not None or not self.wire.channel.congested:
                self._report_held_back()
            if line is Signal.HANG_UP:
                break
            if line is not None and self.session.end_reason is None:
                await self._answer_or_refuse(line)

    def listen(self) -> None:
        """For `begin` to call, once it has said what must come first."""
        self.session.listen(self._heard)

    def follow(self, handle: MatchHandle) -> None:
        """Report the whole match now, and each change from then on."""
        self._reported = {t: view for t, view in self._reported.items() if not t.closed}
        self._reported[handle] = None
        handle.listen(partial(self._changed, handle))
        self._report(handle)

    async def _answer_or_refuse(self, line: bytes | Signal) -> None:
        try:
            if isinstance(line, Signal):
                raise Refusal(
                    RefusalCode.LIMIT, f"A line is at most {self.wire.line_bytes} bytes long."
                )
            await self.answer(line)
        except Refusal as refusal:
            self._report_held_back()
            self.refuse(refusal)

    def _heard(self, news: SessionEvent) -> None:
        self.hear(news)
        self.wire.stir()

    def _changed(self, handle: MatchHandle) -> None:
        if self.wire.channel.congested:
            self._held_back[handle] = None
            self.wire.stir()
        else:
            self._report(handle)

    def _report_held_back(self) -> None:
        for handle in tuple(self._held_back):
            self._report(handle)

    def _report(self, handle: MatchHandle) -> None:
        self._held_back.pop(handle, None)
        if not handle.closed:
            before, now = self._reported[handle], handle.view
            self._reported[handle] = now
            self.report(handle, before, now)
