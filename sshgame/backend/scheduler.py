"""What a server does by the clock: beat, and call the subscribers of TICK and CLEAN_UP."""

import asyncio
import logging
import math
from contextlib import suppress

from sshgame.backend.core.context import LOBBY_LOCK, Context
from sshgame.backend.core.errors import Refusal
from sshgame.backend.core.heartbeat import IDLE_INTERVAL
from sshgame.backend.core.hooks import CLEAN_UP, TICK
from sshgame.store import Transaction

log = logging.getLogger(__name__)

CLEANUP_INTERVAL = 600.0


class Scheduler:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._woken = asyncio.Event()
        self._idle = False
        self._cleaned_at = -math.inf

    def wake(self) -> None:
        """Tick now, if the next tick is an idle server's long interval away."""
        if self._idle:
            self._woken.set()

    async def run(self) -> None:
        """Tick until cancelled."""
        while True:
            interval = self._context.heartbeat.interval
            self._idle = interval == IDLE_INTERVAL
            with suppress(TimeoutError):
                async with asyncio.timeout(interval):
                    await self._woken.wait()
            self._idle = False
            self._woken.clear()
            try:
                await self.tick()
            except Exception:
                log.exception("upkeep_failed")

    async def tick(self) -> None:
        """Do all that is due. What the database cannot take now waits for the next tick."""
        with suppress(Refusal):
            await self._context.heartbeat.beat()
            self._context.database.catch_up()
            for subscriber in TICK:
                await subscriber(self._context)
            await self._clean_up()

    async def _clean_up(self) -> None:
        context = self._context
        if context.system_clock.monotonic() - self._cleaned_at < CLEANUP_INTERVAL:
            return
        txc = await context.for_transaction()

        def remove_expired(tx: Transaction) -> list[bool | None]:
            tx.lock(LOBBY_LOCK)
            return [remove(tx, txc) for remove in CLEAN_UP]

        more_remain = any(await context.database.write(remove_expired))
        if not more_remain:
            self._cleaned_at = context.system_clock.monotonic()
