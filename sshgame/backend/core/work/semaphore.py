"""A few places, shared fairly between owners."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sshgame.fair_queue import FairQueue, Owner

HALF_LIFE_SECONDS = 5.0


class FairSemaphore:
    """No address holds every place, so a newcomer does not wait for another's long job."""

    def __init__(self, places: int, places_per_address: int) -> None:
        self._places = places
        self._places_per_address = places_per_address
        self._queue: FairQueue[asyncio.Future[None]] = FairQueue(HALF_LIFE_SECONDS)
        self._holders: dict[asyncio.Future[None], Owner] = {}

    @asynccontextmanager
    async def place(self, owner: Owner) -> AsyncIterator[None]:
        """Wait for a place. The time for which it is held is charged to the owner."""
        granted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queue.add(owner, granted)
        try:
            self._grant()
            await granted
            began = time.perf_counter()
            try:
                yield
            finally:
                self._queue.charge(owner, time.perf_counter() - began)
        finally:
            self._queue.discard(owner, granted)
            self._holders.pop(granted, None)
            self._grant()

    def _grant(self) -> None:
        while self._queue and len(self._holders) < self._places:
            held = Counter(owner[:1] for owner in self._holders.values())
            full = {address for address in held if held[address] >= self._places_per_address}
            waiting = self._queue.pop(passing_over=full)
            if waiting is None:
                return
            owner, granted = waiting
            if not granted.cancelled():
                self._holders[granted] = owner
                granted.set_result(None)
