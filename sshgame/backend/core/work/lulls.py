"""Letting screens be built one after another, in the moments when the event loop is idle.

A screen takes some 20 ms to build, in up to 70 rounds of the loop. When many are built at once,
each round holds a step of every one, and every player's key waits for the whole round.
"""

import asyncio
import time

from sshgame.backend.core.work.bounds import FairSemaphore
from sshgame.fair_queue import Owner

ROUNDS, IDLE_SECONDS = 10, 0.0005
"""The loop is idle if so many of its rounds take no more CPU time than this."""
MOST_ROUNDS, LONGEST_WAIT_SECONDS = 80, 0.25
"""A loop that is never idle still lets the next one in after either of these."""


class Lulls:
    def __init__(self) -> None:
        self._next = FairSemaphore(places=1, places_per_address=1)

    async def wait(self, owner: Owner) -> None:
        """Return in the owner's turn, once whatever the last one set off is done."""
        async with self._next.place(owner):
            await _until_idle()


async def _until_idle() -> None:
    give_up_at = time.monotonic() + LONGEST_WAIT_SECONDS
    for _ in range(MOST_ROUNDS // ROUNDS):
        began = time.thread_time()
        for _ in range(ROUNDS):
            await asyncio.sleep(0)
        if time.thread_time() - began <= IDLE_SECONDS or time.monotonic() >= give_up_at:
            return
