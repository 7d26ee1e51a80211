"""This server's regular write to the store. It advances play time and finds servers that died."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from sshgame.backend.core.codes import new_id
from sshgame.backend.core.database import Database
from sshgame.backend.core.errors import CannotSave
from sshgame.backend.core.play_time import PlayTime, SystemClock, advance_play_time
from sshgame.store import Transaction, service

BUSY_INTERVAL = 1.0
IDLE_INTERVAL = 30.0
SERVER_EXPIRY_SECONDS = 9.0
"""A server is taken for dead when its heartbeat is this late."""


class BeatResult(NamedTuple):
    dead_servers: list[int]
    maybe_taken_for_dead: bool
    """Other servers may have removed this one's sessions from the store."""


async def _do_nothing(_result: BeatResult) -> None:
    pass


class Heartbeat:
    def __init__(self, database: Database, play_time: PlayTime, system_clock: SystemClock) -> None:
        self.server_id = new_id()
        self.site = socket.gethostname()
        """Shared by the workers of one `serve`, which are drained together."""
        self.has_sessions: Callable[[], bool] = lambda: False
        self.after_beat: Callable[[BeatResult], Awaitable[None]] = _do_nothing
        self._database = database
        self._play_time = play_time
        self._system_clock = system_clock
        self._lock = asyncio.Lock()
        self._wall_ahead = 0.0

    def wall(self) -> float:
        """Return the time by the store's clock, which dates all that is kept, without asking it."""
        return self._system_clock.monotonic() + self._wall_ahead

    @property
    def interval(self) -> float:
        """Seconds until the next heartbeat is due."""
        database = self._database
        busy = self.has_sessions() or database.store.shared or not database.available
        return BUSY_INTERVAL if busy else IDLE_INTERVAL

    async def beat(self) -> None:
        """Raises CannotSave."""
        async with self._lock:
            await self._beat()

    async def start_play_time(self) -> None:
        """Make sure that play time is running. Raises CannotSave."""
        if self._lock.locked() and not self._database.available:
            raise CannotSave
        async with self._lock:
            if not self._play_time.running:
                await self._beat()

    async def _beat(self) -> None:
        interval, after_outage = self.interval, self._database.after_outage
        now, result = await self._database.write(
            lambda tx: self._store(tx, interval, after_outage), urgent=True
        )
        self._play_time.set(now, interval)
        await self.after_beat(result)
        self._database.heartbeat_stored()

    def _store(
        self, tx: Transaction, interval: float, after_outage: bool
    ) -> tuple[float, BeatResult]:
        tx.lock("service")
        wall = self._system_clock.wall(tx)
        self._wall_ahead = wall - self._system_clock.monotonic()
        now = advance_play_time(tx, wall, interval, after_outage=after_outage)
        next_expiry = now + interval + SERVER_EXPIRY_SECONDS
        last_expiry = service.renew_server(tx, self.server_id, self.site, next_expiry)
        others = dict(tx.rows("SELECT id, expiry_time FROM servers WHERE id <> ?", self.server_id))
        if not self._database.store.shared:
            # Only one server can have this database open, so the others were its earlier runs.
            for server_id in others:
                service.expire_server(tx, server_id)
            return now, BeatResult(list(others), maybe_taken_for_dead=False)
        dead = [server_id for server_id, expiry in others.items() if expiry < now]
        had_expired = last_expiry is None or last_expiry < now
        # In an outage, the answer that this server had expired may have been lost.
        return now, BeatResult(dead, maybe_taken_for_dead=had_expired or after_outage)
