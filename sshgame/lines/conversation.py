"""The loop that both line front ends run: answer each line, and report each change."""

from abc import ABC, abstractmethod
from functools import partial

from sshgame.lines.splitting import Signal
from sshgame.lines.wire import Wire
from sshgame.play import ChatLine, Code, MatchView, News, Refusal, Session, Table


def new_chat(before: MatchView | None, now: MatchView) -> list[ChatLine]:
    told = {line.number for line in before.chat} if before else set()
    return [line for line in now.chat if line.number not in told]


class Conversation(ABC):
    def __init__(self, wire: Wire, session: Session) -> None:
        self.wire = wire
        self.session = session
        self._reported: dict[Table, MatchView | None] = {}
        self._held_back: dict[Table, None] = {}

    @abstractmethod
    async def begin(self) -> None: ...

    @abstractmethod
    async def answer(self, line: bytes) -> None: ...

    @abstractmethod
    def refuse(self, refusal: Refusal) -> None: ...

    @abstractmethod
    def hear(self, news: News) -> None: ...

    @abstractmethod
    def report(self, table: Table, before: MatchView | None, now: MatchView) -> None:
        """`before` is what was last reported, or None if the client is to be told everything."""

    async def run(self) -> None:
        """Until the session ends, or the input does and all of it is answered."""
        self.wire.channel.attach(self.wire)
        try:
            await self._converse()
        finally:
            # What happens after the last answer is no news to a client that has finished.
            self.session.listen(lambda _news: None)
            for table in self._reported:
                table.listen(None)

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

    def follow(self, table: Table) -> None:
        """Report the whole match now, and each change from then on."""
        self._reported = {t: view for t, view in self._reported.items() if not t.closed}
        self._reported[table] = None
        table.listen(partial(self._changed, table))
        self._report(table)

    async def _answer_or_refuse(self, line: bytes | Signal) -> None:
        try:
            if isinstance(line, Signal):
                raise Refusal(Code.LIMIT, f"A line is at most {self.wire.line_bytes} bytes long.")
            await self.answer(line)
        except Refusal as refusal:
            self._report_held_back()
            self.refuse(refusal)

    def _heard(self, news: News) -> None:
        self.hear(news)
        self.wire.stir()

    def _changed(self, table: Table) -> None:
        if self.wire.channel.congested:
            self._held_back[table] = None
            self.wire.stir()
        else:
            self._report(table)

    def _report_held_back(self) -> None:
        for table in tuple(self._held_back):
            self._report(table)

    def _report(self, table: Table) -> None:
        self._held_back.pop(table, None)
        if not table.closed:
            before, now = self._reported[table], table.view
            self._reported[table] = now
            self.report(table, before, now)
