"""The few things that every feature is given."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from sshgame.ai import Pool
from sshgame.backend.core.database import Database
from sshgame.backend.core.heartbeat import Heartbeat
from sshgame.backend.core.play_time import PlayTime, SystemClock
from sshgame.backend.core.quotas import Quotas
from sshgame.backend.core.tasks import Tasks
from sshgame.backend.core.work.owner import THE_SERVER
from sshgame.backend.core.work.work import Work, WorkQueues
from sshgame.config import Settings
from sshgame.store import Store

T = TypeVar("T")

LOBBY_LOCK = "lobby"
"""Taken by whatever changes seeks, sessions or accounts, before any match is touched."""


@dataclass(frozen=True, slots=True)
class TransactionContext:
    """What a transaction, which runs in another thread, is told of the world outside the store.

    By convention it is called `txc`, and follows the transaction `tx` in a list of arguments.
    """

    play_time: float
    settings: Settings
    system_clock: SystemClock
    random: Random
    ended_sessions: Container[int]
    """Sessions that have ended here, and that the store may still list."""
    free_bytes: Callable[[], float]
    """The room on the database's disk."""


class Context:
    def __init__(
        self,
        store: Store,
        pool: Pool,
        settings: Settings,
        system_clock: SystemClock,
        random: Random,
    ) -> None:
        self.settings = settings
        """Replaced at a reload, so read it each time."""
        self.pool = pool
        """The processes in which computer players think."""
        self.system_clock = system_clock
        self.random = random
        self.pubsub = store.pubsub
        self.tasks = Tasks()
        self.play_time = PlayTime(system_clock)
        self.database = Database(store, self.tasks, self.play_time)
        self.heartbeat = Heartbeat(self.database, self.play_time, system_clock)
        self.queues = WorkQueues(self.database, lambda: self.settings.limits)
        self.quotas = Quotas(system_clock, lambda: self.settings.limits)
        self.own_work = Work(self.queues, THE_SERVER)
        """What the server does for no connection in particular."""
        self.ended_sessions: set[int] = set()
        self.on_move: Callable[[float], None] = lambda seconds: None
        """Told how long each move took to store and announce."""
        self._shared: dict[object, Any] = {}

    def shared(self, make: "Callable[[Context], T]") -> T:
        """Return this server's one `make(context)`, which is made when it is first asked for."""
        if make not in self._shared:
            self._shared[make] = make(self)
        made: T = self._shared[make]
        return made

    @property
    def store_is_shared(self) -> bool:
        """Whether other servers may be using the same database."""
        return self.database.store.shared

    async def for_transaction(self) -> TransactionContext:
        """Return the present, with play time running. Raises CannotSave if it cannot run."""
        if not self.play_time.running:
            await self.heartbeat.start_play_time()
        return TransactionContext(
            self.play_time.now(),
            self.settings,
            self.system_clock,
            self.random,
            self.ended_sessions,
            self.database.store.free_bytes,
        )
