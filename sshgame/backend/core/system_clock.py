"""The real time, as opposed to play time and to the players' clocks."""

import asyncio
import time

from sshgame.store import Transaction


class SystemClock:
    """Tests pass in their own."""

    def monotonic(self) -> float:
        return time.monotonic()

    def wall(self, tx: Transaction) -> float:
        return tx.now()

    async def pause(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
