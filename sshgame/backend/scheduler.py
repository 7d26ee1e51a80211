"""What a server does by the clock: beat, enforce deadlines, pair those who waited, tidy up."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from sshgame.backend import pairing, playtime, presence
from sshgame.backend.clocks import DAY
from sshgame.backend.refusal import Refusal, StoreAway
from sshgame.backend.session_events import ServiceChanged
from sshgame.backend.starting import LOBBY_LOCK
from sshgame.store import DatabaseUnavailable, Transaction
from sshgame.store.queries import bans, matches, players, seeks, service, sessions

if TYPE_CHECKING:
    from sshgame.backend.backend import Backend

log = logging.getLogger(__name__)

BUSY_INTERVAL, IDLE_INTERVAL = 1.0, 30.0
SERVER_EXPIRY_SECONDS = 9.0
"""A server is taken for dead when its beat is this late."""
HOST_HEAD_START_SECONDS = 2.0
"""A server that has a match open knows its latest drafts, so the others let it go first."""
TIDY_INTERVAL = 600.0
LASTING_SEEK_DAYS = 14
BATCH = 100

Chore = Callable[[], Awaitable[None]]


class Scheduler:
    def __init__(self, backend: "Backend") -> None:
        self.available = True
        self._backend = backend
        self._beating = asyncio.Lock()
        self._wake = asyncio.Event()
        self._postponed: list[Chore] = []
        self._looking_at: set[str] = set()
        self._retiring: set[int] = set()
        self._tidied_at = -math.inf
        self._started = self._dozing = self._missed_hints = False

    @property
    def _interval(self) -> float:
        busy = self._backend.sessions or self._backend.store.shared or not self.available
        return BUSY_INTERVAL if busy else IDLE_INTERVAL

    def wake(self) -> None:
        if self._dozing:
            self._wake.set()

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._interval):
                    self._dozing = self._interval == IDLE_INTERVAL
                    await self._wake.wait()
            self._dozing = False
            self._wake.clear()
            try:
                await self.tick()
            except Exception:
                log.exception("upkeep_failed")

    async def tick(self) -> None:
        with suppress(Refusal):
            await self.beat()
            chores, self._postponed = self._postponed, []
            for chore in chores:
                self.insist(chore)
            if self._missed_hints:
                self._missed_hints = False
                self._backend.store.pubsub.deliver_all()
            await self._backend.matches.save_notes()
            await self._attend_to_what_is_due()
            if self._backend.system_clock.monotonic() - self._tidied_at >= TIDY_INTERVAL:
                await self._tidy()

    def insist(self, chore: Chore) -> None:
        """Do it in the background, and again at each tick for as long as the store is away."""

        async def attempt() -> None:
            try:
                await chore()
            except StoreAway:
                self._postponed.append(chore)

        self._backend.tasks.spawn(attempt())

    def reading_failed(self) -> None:
        """A screen may have missed a change, so all look again at the next tick."""
        self._missed_hints = True

    def writing_failed(self, error: DatabaseUnavailable) -> None:
        self._backend.time.stop()
        if self.available and self._started:
            self.available = False
            self.wake()
            log.error("store_away", extra={"fields": {"cause": str(error)}})
            self._backend.broadcast(ServiceChanged(False))

    async def start_time(self) -> None:
        """Make sure that play time is running. While the store is away, refuse."""
        if self._beating.locked() and not self.available:
            raise StoreAway
        async with self._beating:
            if not self._backend.time.running:
                await self._beat()

    async def beat(self) -> None:
        async with self._beating:
            await self._beat()

    async def _beat(self) -> None:
        backend, interval = self._backend, self._interval
        after_outage = not (self.available and self._started)

        def work(tx: Transaction) -> tuple[float, bool, list[int]]:
            tx.lock("service")
            now = playtime.beat(
                tx, backend.system_clock.wall(tx), interval, after_outage=after_outage
            )
            expiry = service.renew_server(
                tx, backend.server_id, backend.site, now + interval + SERVER_EXPIRY_SECONDS
            )
            others = service.other_servers(tx, backend.server_id)
            if not backend.store.shared:
                for server_id in others:
                    service.expire_server(tx, server_id)
            dead = [other for other, at in others.items() if at < now or not backend.store.shared]
            return now, expiry is None or expiry < now, dead

        now, had_expired, dead = await backend.write(work)
        backend.time.set(now, interval)
        for server_id in set(dead) - self._retiring:
            if backend.store.shared:
                self._retiring.add(server_id)
                backend.tasks.spawn(self.retire(server_id))
            else:
                await self.retire(server_id)
        # In an outage, the answer that this server had expired may have been lost.
        if backend.sessions and backend.store.shared and (had_expired or after_outage):
            self.insist(self._list_sessions_again)
        self._started = True
        if not self.available:
            self.available = self._missed_hints = True
            log.info("store_back")
            backend.broadcast(ServiceChanged(True))

    async def retire(self, server_id: int) -> None:
        """If this is cut short, the next server to beat goes on with it."""
        now = self._backend.time.now()
        try:
            while await self._backend.write(lambda tx: presence.retire_server(tx, server_id, now)):
                pass
        finally:
            self._retiring.discard(server_id)

    async def _list_sessions_again(self) -> None:
        """The others may have taken this server for dead, and struck off its sessions."""
        rows = [session.row for session in self._backend.sessions.values()]

        def work(tx: Transaction) -> None:
            tx.lock(LOBBY_LOCK)
            listed = {row.id for row in sessions.on_server(tx, self._backend.server_id)}
            for row in rows:
                if row.id in self._backend.sessions and row.id not in listed:
                    gone = players.by_id(tx, row.player_id) is None
                    farewell = "The server lost touch for a while. Please connect again."
                    sessions.add(tx, row._replace(farewell=farewell if gone else None))

        await self._backend.write(work)
        self._missed_hints = True

    async def _attend_to_what_is_due(self) -> None:
        backend = self._backend
        moment = await backend.moment()

        def look(tx: Transaction) -> tuple[dict[str, float], bool]:
            return matches.due(tx, moment.play_time, BATCH), bool(pairing.pairs_ready(tx, moment))

        due, ready = await backend.read(look)
        for match_id, due_time in due.items():
            elsewhere = backend.store.shared and match_id not in backend.matches
            head_start = HOST_HEAD_START_SECONDS if elsewhere else 0
            if due_time + head_start <= moment.play_time and match_id not in self._looking_at:
                self._looking_at.add(match_id)
                backend.tasks.spawn(self._look_at(match_id))

        def pair(tx: Transaction) -> None:
            tx.lock(LOBBY_LOCK)
            while both := pairing.pairs_ready(tx, moment):
                pairing.pair(tx, moment, *both)

        if ready:
            await backend.write(pair)

    async def _look_at(self, match_id: str) -> None:
        try:
            async with self._backend.matches.open(match_id) as live:
                await live.look_at_deadlines()
        finally:
            self._looking_at.discard(match_id)

    async def _tidy(self) -> None:
        moment = await self._backend.moment()
        settings = moment.settings

        def work(tx: Transaction) -> bool:
            tx.lock(LOBBY_LOCK)
            wall = moment.system_clock.wall(tx)
            bans.remove_expired(tx, wall)
            players.forget_addresses(tx, wall - settings.keep_addresses_days * DAY)
            for seek in seeks.lasting_before(tx, moment.play_time - LASTING_SEEK_DAYS * DAY):
                seeks.remove(tx, seek)
            if not settings.keep_matches_days:
                return True
            before = wall - settings.keep_matches_days * DAY
            removed, their_players = matches.remove_finished(tx, before, BATCH)
            for player_id in their_players:
                players.remove_if_unused_guest(tx, player_id)
            return removed < BATCH

        if await self._backend.write(work):
            self._tidied_at = self._backend.system_clock.monotonic()
