"""A session's row in the store, and the state last read for it. Features see this as a `Caller`."""

import asyncio
import weakref
from collections.abc import Callable
from typing import TypeVar

from sshgame.backend.accounts.lag import LagMeter
from sshgame.backend.accounts.player import Player
from sshgame.backend.accounts.queries import sessions
from sshgame.backend.accounts.unused import mark_used
from sshgame.backend.accounts.visitor import FrontEnd, Visitor
from sshgame.backend.core.context import LOBBY_LOCK, Context, TransactionContext
from sshgame.backend.core.errors import CannotSave, Refusal, RefusalCode
from sshgame.backend.core.work.owner import WorkOwner
from sshgame.backend.core.work.work import Work
from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.seating import Seating
from sshgame.backend.notices.notice import Notice
from sshgame.backend.session.state import SessionReading, SessionState, read_session
from sshgame.backend.visibility.rule import Viewer
from sshgame.store import Transaction

T = TypeVar("T")

CHANGE_BYTES = 200
"""What any change is taken to add to the database, such as a follow or a saved set-up."""


class _Dismissed(Refusal):
    """The session has ended, or has been told to. The text is its farewell."""

    def __init__(self, reading: SessionReading) -> None:
        super().__init__(RefusalCode.FORBIDDEN, reading.farewell or "")
        self.reading = reading


class SessionRecord:
    def __init__(
        self,
        context: Context,
        row: sessions.SessionRow,
        visitor: Visitor,
        state: SessionState,
        resume_code: str | None,
    ) -> None:
        self.id = row.id
        self.row = row
        self.visitor = visitor
        self.state = state
        self.resume_code = resume_code
        self.has_entry = False
        self.end_reason: str | None = None
        self.lock = asyncio.Lock()
        self.on_reading: Callable[[SessionReading], None] | None = None
        """Given each new reading. The session decides what follows from it."""
        self.context = context
        self.work = Work(context.queues, self._work_owner())
        self.lag = LagMeter(context, self.work)
        self._seating: Callable[[], Seating | None] = lambda: None

    @property
    def seating(self) -> Seating:
        seating = self._seating()
        assert seating, "The session keeps it."
        return seating

    @seating.setter
    def seating(self, seating: Seating) -> None:
        # It refers to this record, and a cycle would keep an ended connection in memory.
        self._seating = weakref.ref(seating)

    def switch_player(self, player_id: int) -> None:
        self.row = self.row._replace(player_id=player_id)
        self.work.change_owner(self._work_owner())

    def _work_owner(self) -> WorkOwner:
        limits = self.context.settings.limits
        return WorkOwner.of(self.visitor.address, self.row.player_id, self.id, limits)

    @property
    def player(self) -> Player:
        return self.state.player

    @property
    def notices(self) -> tuple[Notice, ...]:
        return self.state.notices

    @property
    def bot(self) -> bool:
        return self.visitor.front is FrontEnd.API

    @property
    def seeks(self) -> tuple[Seek, ...]:
        return self.state.seeks

    @property
    def viewer(self) -> Viewer:
        return self.state.viewer

    @property
    def contacts(self) -> tuple[int, ...]:
        return self.state.contacts

    @property
    def seated_in(self) -> tuple[str, ...]:
        return self.state.held

    async def transact(self, work: Callable[[Transaction, TransactionContext], T]) -> T:
        with self.work.request():
            async with self.context.quotas.storing(CHANGE_BYTES, self.work, bot=self.bot):
                return await self._transact(work)

    async def _transact(self, work: Callable[[Transaction, TransactionContext], T]) -> T:
        async with self.lock, self.context.queues.lobby_writes.place(self.work.owner):
            txc = await self.context.for_transaction()

            def run(tx: Transaction) -> tuple[T, SessionReading]:
                tx.lock(LOBBY_LOCK)
                row = sessions.by_id(tx, self.id)
                if row and row.farewell:
                    raise _Dismissed(read_session(tx, self.id))
                if row is None and self.end_reason:
                    raise _Dismissed(SessionReading(farewell=self.end_reason))
                if row is None:
                    # Another server took this one for dead. The next heartbeat restores the row.
                    raise CannotSave
                mark_used(tx, row.player_id)
                return work(tx, txc), read_session(tx, self.id)

            try:
                result, reading = await self.context.database.write(run)
            except _Dismissed as dismissed:
                self._report(dismissed.reading)
                raise
            self._report(reading)
            return result

    async def reload(self) -> None:
        async with self.context.queues.session_reads.place(self.work.owner):
            reading = await self.context.database.read(lambda tx: read_session(tx, self.id))
        self._report(reading)

    def _report(self, reading: SessionReading) -> None:
        if self.on_reading:
            self.on_reading(reading)
