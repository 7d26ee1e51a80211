"""What the lobby shows of the store: read once for everyone on this server, and kept current."""

import asyncio
import math
from abc import ABC, abstractmethod
from collections.abc import Callable

from sshgame.backend.core.context import Context
from sshgame.backend.core.errors import CannotSave
from sshgame.backend.core.tasks import BatchedListeners, Refresher

SECONDS_BETWEEN_READINGS = 0.25
LISTENER_PAUSE = 0.1


class SharedReading(ABC):
    # However many listen, changes repaint at most 50 screens a second.
    listener_batch = 5

    def __init__(self, context: Context, *topics: str) -> None:
        self._context = context
        self._topics = topics
        self._listeners = BatchedListeners(
            context.tasks, context.system_clock, self.listener_batch, LISTENER_PAUSE
        )
        self._refresher = Refresher(context.tasks, self._read_after_pause)
        self._read_at = -math.inf
        self._reading = asyncio.Lock()
        self._readings = 0

    @abstractmethod
    async def _read_now(self) -> bool:
        """Return whether the listeners must be told. Raises CannotSave."""

    def listen(self, listener: Callable[[], None]) -> None:
        """It is kept current only while someone listens. `await refresh()` first."""
        if not self._listeners:
            self._begin_following()
        self._listeners.add(listener)

    def unlisten(self, listener: Callable[[], None]) -> None:
        if self._listeners:
            self._listeners.remove(listener)
            if not self._listeners:
                self._end_following()

    async def refresh(self) -> None:
        """Read again, unless the last reading is still good. Raises CannotSave."""
        if not self._is_fresh():
            await self.read()

    async def read(self) -> None:
        """All who ask during one reading share the next. Raises CannotSave."""
        # One that is under way may have begun before the change that the caller has just made.
        enough = self._readings + (2 if self._reading.locked() else 1)
        failures = self._context.database.failures
        async with self._reading:
            if self._context.database.failures != failures:
                raise CannotSave
            if self._readings < enough:
                self._read_at = self._context.system_clock.monotonic()
                if await self._read_now():
                    self._listeners.notify()
                self._readings += 1

    def _begin_following(self) -> None:
        for topic in self._topics:
            self._context.pubsub.subscribe(topic, self._refresher.request)
        self._refresher.request()

    def _end_following(self) -> None:
        for topic in self._topics:
            self._context.pubsub.unsubscribe(topic, self._refresher.request)

    def _is_fresh(self) -> bool:
        return bool(self._listeners) and self._age() <= 4 * SECONDS_BETWEEN_READINGS

    def _seconds_between_readings(self) -> float:
        return SECONDS_BETWEEN_READINGS

    def _age(self) -> float:
        return self._context.system_clock.monotonic() - self._read_at

    async def _read_after_pause(self) -> None:
        pause = self._seconds_between_readings() - self._age()
        await self._context.system_clock.pause(max(0.0, pause))
        await self.read()
