"""One connection's work, and the queues in which all connections' work waits."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AbstractContextManager, asynccontextmanager
from typing import Any, TypeVar

from sshgame.backend.core.database import Database
from sshgame.backend.core.errors import CannotSave, Refusal, RefusalCode
from sshgame.backend.core.work.bounds import Bounds, FairSemaphore, JobCounts, OpenMoves
from sshgame.backend.core.work.loop_turns import LoopTurns, Steps
from sshgame.backend.core.work.lulls import Lulls
from sshgame.backend.core.work.owner import WorkOwner
from sshgame.config import Limits
from sshgame.store import Transaction

T = TypeVar("T")


class WorkCancelled(Refusal):
    def __init__(self) -> None:
        super().__init__(RefusalCode.FORBIDDEN, "That was cancelled.")


class WorkQueues:
    """One for each server. Moves wait in none of these."""

    def __init__(self, database: Database, limits: Callable[[], Limits]) -> None:
        self.database = database
        self.limits = limits
        self.slow_jobs = FairSemaphore(places=8, places_per_address=3)
        """Look-ups, and loading or playing through a match."""
        self.lobby_writes = FairSemaphore(places=16, places_per_address=8)
        """Logins, departures, and changes to seeks and accounts."""
        self.session_reads = FairSemaphore(places=8, places_per_address=4)
        """One change to a player has each of their connections read its state again."""
        self.loop = LoopTurns()
        self.arrivals, self.seatings = Lulls(), Lulls()
        """They wait apart, since the clock of a new match is already running."""
        self.requests = JobCounts("requests")
        self.reviews = JobCounts("reviews")
        self.open_moves = OpenMoves()


class Work:
    """Whatever waits here raises WorkCancelled, a Refusal, as soon as the connection has gone."""

    def __init__(self, queues: WorkQueues, owner: WorkOwner) -> None:
        self.owner = owner
        self._queues = queues
        self._cancellable: set[asyncio.Timeout] = set()
        self._closed = False

    async def in_turn(self, action: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Return what the action does. It begins in the owner's turn, and its time is charged.

        Once begun it is not cancelled, since it may be storing a move.
        """
        async with self.cancellable():
            await self._queues.loop.wait(self.owner)
        return await self._queues.loop.charged(self.owner, action())

    def call_in_turn(self, callback: Callable[[], None]) -> None:
        """Call it now, or in the owner's turn if their address has been busy."""
        self._queues.loop.call(self.owner, callback)

    def charge(self, seconds: float) -> None:
        """Count time on the loop that a front end has measured for itself, outside any turn."""
        self._queues.loop.charge(self.owner, seconds)

    async def wait_to_arrive(self) -> None:
        """Return when the connection's first screen can be built without holding up any keys."""
        await self._queues.arrivals.wait(self.owner)

    async def wait_to_sit(self) -> None:
        """The same, for the screen of a new match."""
        await self._queues.seatings.wait(self.owner)

    async def compute(self, steps: Steps[T]) -> T:
        """Return the result of a long computation, which is made between other players' keys."""
        async with self.cancellable():
            return await self._queues.loop.compute(self.owner, steps)

    async def look_up(self, query: Callable[[Transaction], T]) -> T:
        """Return the result of a query that is a `slow_job` of its own. Raises Refusal."""
        async with self.slow_job():
            return await self._queues.database.slow_read(query)

    @asynccontextmanager
    async def slow_job(self) -> AsyncIterator[None]:
        """Wait for a place among the slow jobs. Raises Refusal if the owner has too many."""
        database = self._queues.database
        failures = database.failures
        with self.request():
            async with self.cancellable(), self._queues.slow_jobs.place(self.owner):
                # One failure answers all that waited, or each would wait for the store in turn.
                if database.failures != failures:
                    raise CannotSave
                yield

    def request(self) -> AbstractContextManager[None]:
        """Count a request while it is under way. Raises Refusal if the owner has too many."""
        limits = self._queues.limits()
        bounds = Bounds(
            limits.requests_per_connection, limits.requests_per_player, limits.requests_per_address
        )
        return self._queues.requests.counting(self.owner, bounds)

    @asynccontextmanager
    async def review(self) -> AsyncIterator[None]:
        """Count a review while it is under way. Raises Refusal if the owner has too many."""
        limits = self._queues.limits()
        per_player = limits.reviews_per_player
        bounds = Bounds(per_player, per_player, limits.reviews_per_address)
        with self._queues.reviews.counting(self.owner, bounds):
            async with self.cancellable():
                yield

    def keep_open(self, holder: object, moves: int) -> None:
        """Count a match's moves while `holder` exists. Raises Refusal past the address's limit."""
        if self._closed:
            raise WorkCancelled
        most = self._queues.limits().open_moves_per_address
        self._queues.open_moves.add(self.owner, holder, moves, most)

    @asynccontextmanager
    async def cancellable(self) -> AsyncIterator[None]:
        """What is awaited inside is given up at `cancel`. It must store nothing."""
        if self._closed:
            raise WorkCancelled
        # A timeout is asyncio's way to cancel a part of a task and let the rest go on.
        scope = asyncio.timeout(None)
        try:
            async with scope:
                self._cancellable.add(scope)
                try:
                    yield
                finally:
                    self._cancellable.discard(scope)
        except TimeoutError:
            if scope.expired():
                raise WorkCancelled from None
            raise

    def cancel(self) -> None:
        """Give up all that is under way and stores nothing."""
        while self._cancellable:
            self._cancellable.pop().reschedule(0)

    def change_owner(self, owner: WorkOwner) -> None:
        self._queues.open_moves.forget(self.owner)
        self.owner = owner

    def close(self) -> None:
        """Cancel, and refuse whatever is asked from now on."""
        self._closed = True
        self.cancel()
        self._queues.open_moves.forget(self.owner)
