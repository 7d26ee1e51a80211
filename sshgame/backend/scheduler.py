"""What a server does by the clock: beat, enforce deadlines, pair those who waited, clean up."""

import asyncio
import logging
import math
from contextlib import suppress

from sshgame.backend.competition.runner import CompetitionRunner
from sshgame.backend.core.context import Context
from sshgame.backend.core.errors import Refusal
from sshgame.backend.core.heartbeat import IDLE_INTERVAL
from sshgame.backend.lobby.waiting import WaitingSeeks
from sshgame.backend.match.queries import matches
from sshgame.backend.match.registry import MatchRegistry
from sshgame.backend.notices.upkeep import release_and_log_notices
from sshgame.backend.retention import remove_expired

log = logging.getLogger(__name__)

HOST_HEAD_START_SECONDS = 2.0
"""A server that has a match open knows its latest drafts, so the others let it go first."""
CLEANUP_INTERVAL = 600.0
DUE_MATCHES_PER_TICK = 100


class Scheduler:
    def __init__(self, context: Context, registry: MatchRegistry) -> None:
        self._context = context
        self._matches = registry
        self._waiting_seeks = WaitingSeeks(context)
        self._competitions = CompetitionRunner(context, registry)
        self._woken = asyncio.Event()
        self._idle = False
        self._checking: set[str] = set()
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
            await self._matches.save_notes()
            await self._look_for_deadlines()
            await release_and_log_notices(self._context)
            self._competitions.tick()
            await self._waiting_seeks.pair_if_due()
            await self._matches.spectator_counts.update()
            await self._clean_up()

    async def _look_for_deadlines(self) -> None:
        context = self._context
        now = (await context.for_transaction()).play_time
        # However many of these stay due for a while, they must not crowd out the others.
        busy = self._checking | self._matches.waiting_for_computers()
        limit = DUE_MATCHES_PER_TICK + len(busy)
        due = await context.database.read(lambda tx: matches.due(tx, now, limit))
        for match_id, due_at in due.items():
            elsewhere = context.store_is_shared and match_id not in self._matches
            head_start = HOST_HEAD_START_SECONDS if elsewhere else 0
            if due_at + head_start <= now and match_id not in busy:
                self._checking.add(match_id)
                context.tasks.spawn(self._check_deadlines(match_id))

    async def _check_deadlines(self, match_id: str) -> None:
        try:
            async with self._matches.open(match_id) as live:
                await live.check_deadlines()
        finally:
            self._checking.discard(match_id)

    async def _clean_up(self) -> None:
        context = self._context
        if context.system_clock.monotonic() - self._cleaned_at < CLEANUP_INTERVAL:
            return
        txc = await context.for_transaction()
        if await context.database.write(lambda tx: remove_expired(tx, txc)):
            self._cleaned_at = context.system_clock.monotonic()
