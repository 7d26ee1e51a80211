"""The lobby's lists of seeks and live matches, read once for everyone on this server."""

import asyncio
import math
from collections.abc import Callable

from sshgame.backend.core.context import Context
from sshgame.backend.core.errors import CannotSave
from sshgame.backend.core.listeners import BatchedListeners
from sshgame.backend.core.tasks import Refresher
from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.store import Transaction
from sshgame.store.pubsub import LOBBY
from sshgame.store.queries import match_lists, seeks, service, sessions

MAX_LISTED_SEEKS = 40
MAX_LISTED_MATCHES = 20
SECONDS_BETWEEN_READINGS = 0.25
# However full the lobby is, changes repaint at most 50 screens a second.
LISTENER_BATCH = 5
LISTENER_PAUSE = 0.1


class LobbyFeed:
    def __init__(self, context: Context) -> None:
        self.seeks: tuple[Seek, ...] = ()
        self.matches: tuple[MatchSummary, ...] = ()
        self.online = 0
        """As of the last reading. An arrival alone tells nobody."""
        self.draining = False
        self._context = context
        self._listeners = BatchedListeners(LISTENER_BATCH, LISTENER_PAUSE)
        self._refresher = Refresher(context.tasks, self._read_after_pause)
        self._read_at = -math.inf
        self._reading = asyncio.Lock()
        self._readings = 0

    def listen(self, listener: Callable[[], None]) -> None:
        """The lists are kept current only while someone listens. `await refresh()` first."""
        if not self._listeners:
            self._context.pubsub.subscribe(LOBBY, self._refresher.request)
            self._refresher.request()
        self._listeners.add(listener)

    def unlisten(self, listener: Callable[[], None]) -> None:
        if self._listeners:
            self._listeners.remove(listener)
            if not self._listeners:
                self._context.pubsub.unsubscribe(LOBBY, self._refresher.request)

    async def refresh(self) -> None:
        """Read the lists, unless notifications have kept them current. Raises CannotSave."""
        if not self._listeners or self._age() > 4 * SECONDS_BETWEEN_READINGS:
            await self._read()

    def _age(self) -> float:
        return self._context.system_clock.monotonic() - self._read_at

    async def _read_after_pause(self) -> None:
        await self._context.system_clock.pause(max(0.0, SECONDS_BETWEEN_READINGS - self._age()))
        await self._read()

    async def _read(self) -> None:
        """All who ask during one reading share the next."""
        # One that is under way may have begun before the change that the caller has just made.
        enough = self._readings + (2 if self._reading.locked() else 1)
        failures = self._context.database.failures
        async with self._reading:
            if self._context.database.failures != failures:
                raise CannotSave
            if self._readings < enough:
                await self._read_now()
                self._readings += 1

    async def _read_now(self) -> None:
        context = self._context

        def read(tx: Transaction) -> tuple[tuple[Seek, ...], tuple[MatchSummary, ...], bool, int]:
            live = map(MatchSummary.of, match_lists.public_live(tx, MAX_LISTED_MATCHES))
            return (
                tuple(map(Seek.of, seeks.quick(tx, MAX_LISTED_SEEKS))),
                tuple(sorted(live, key=lambda match: any(p.computer for p in match.players))),
                service.is_draining(tx, context.heartbeat.server_id),
                sessions.count(tx),
            )

        self._read_at = context.system_clock.monotonic()
        before = self._change_key()
        lists = await context.database.slow_read(read)
        self.seeks, self.matches, self.draining, self.online = lists
        if self._change_key() != before:
            self._listeners.notify()

    def _change_key(self) -> object:
        """The part of the feed whose change is worth a repaint."""
        return self.seeks, [match.id for match in self.matches], self.draining
