"""The store as features use it, and what happens while it is unavailable."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from sshgame.backend.core.errors import CannotSave
from sshgame.backend.core.play_time import PlayTime
from sshgame.backend.core.tasks import Tasks
from sshgame.store import DatabaseUnavailable, Store, Transaction

log = logging.getLogger(__name__)

T = TypeVar("T")

Job = Callable[[], Awaitable[None]]


class Database:
    def __init__(self, store: Store, tasks: Tasks, play_time: PlayTime) -> None:
        self.store = store
        self.available = True
        """False from a failed write until the next heartbeat that is stored."""
        self.failures = 0
        """Of reads."""
        self.on_availability: Callable[[bool], None] = lambda available: None
        self._tasks = tasks
        self._play_time = play_time
        self._has_had_heartbeat = False
        self._missed_notifications = False
        self._postponed: list[Job] = []

    async def read(self, work: Callable[[Transaction], T]) -> T:
        """Return the work's result. Raises CannotSave, or whatever the work raises."""
        return await self._answer(self.store.read(work))

    async def slow_read(self, work: Callable[[Transaction], T]) -> T:
        """As `read`, where no login or move waits for it. For a visitor, use `Work.look_up`."""
        return await self._answer(self.store.slow_read(work))

    async def _answer(self, reading: Awaitable[T]) -> T:
        try:
            return await reading
        except DatabaseUnavailable as error:
            self.failures += 1
            # Whoever was reading may have missed a change.
            self.repeat_notifications()
            raise CannotSave from error

    async def write(self, work: Callable[[Transaction], T], *, urgent: bool = False) -> T:
        """Return the work's result once stored. Raises CannotSave, or whatever the work raises."""
        try:
            return await self.store.write(work, urgent=urgent)
        except DatabaseUnavailable as error:
            self.write_failed(error)
            raise CannotSave from error

    def retry_until_stored(self, job: Job) -> None:
        """Do it in the background, and again at each tick while the database is unavailable."""

        async def attempt() -> None:
            try:
                await job()
            except CannotSave:
                self._postponed.append(job)

        self._tasks.spawn(attempt())

    def repeat_notifications(self) -> None:
        """Have every subscriber read the store again at the next tick."""
        self._missed_notifications = True

    def catch_up(self) -> None:
        """Do what an outage left undone. The scheduler calls this at each tick."""
        jobs, self._postponed = self._postponed, []
        for job in jobs:
            self.retry_until_stored(job)
        if self._missed_notifications:
            self._missed_notifications = False
            self.store.pubsub.deliver_all()

    @property
    def after_outage(self) -> bool:
        """Whether the next heartbeat is the first since this server started or failed to write."""
        return not (self.available and self._has_had_heartbeat)

    def write_failed(self, error: DatabaseUnavailable) -> None:
        self._play_time.stop()
        if self.available and self._has_had_heartbeat:
            self.available = False
            log.error("store_away", extra={"fields": {"cause": str(error)}})
            self.on_availability(False)

    def heartbeat_stored(self) -> None:
        self._has_had_heartbeat = True
        if not self.available:
            self.available = True
            self.repeat_notifications()
            log.info("store_back")
            self.on_availability(True)
