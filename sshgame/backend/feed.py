"""The lobby's notice board: read from the store once for everyone on this server."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from sshgame.backend.listings import MatchSummary, Seek
from sshgame.backend.tasks import Audience, Refresher
from sshgame.store import Transaction
from sshgame.store.pubsub import LOBBY
from sshgame.store.queries import match_lists, seeks, service, sessions

if TYPE_CHECKING:
    from sshgame.backend.backend import Backend

MOST_SEEKS, MOST_MATCHES = 40, 20
SECONDS_BETWEEN_READINGS = 0.25
# However full the lobby is, changes repaint at most 50 screens a second.
READER_BATCH, READER_PAUSE = 5, 0.1


class LobbyFeed:
    def __init__(self, backend: "Backend") -> None:
        self.seeks: tuple[Seek, ...] = ()
        self.matches: tuple[MatchSummary, ...] = ()
        self.online = 0
        """As of the last reading. An arrival alone tells nobody."""
        self.draining = False
        self._backend = backend
        self._readers = Audience(READER_BATCH, READER_PAUSE)
        self._refresher = Refresher(backend.tasks, self._follow_hints)
        self._read_at = -math.inf

    def listen(self, listener: Callable[[], None]) -> None:
        """The board is kept current only while someone listens. `await look()` first."""
        if not self._readers:
            self._backend.store.pubsub.subscribe(LOBBY, self._refresher.request)
            self._refresher.request()
        self._readers.add(listener)

    def unlisten(self, listener: Callable[[], None]) -> None:
        if self._readers:
            self._readers.remove(listener)
            if not self._readers:
                self._backend.store.pubsub.unsubscribe(LOBBY, self._refresher.request)

    async def refresh(self) -> None:
        """Bring the board up to date, unless hints have been keeping it so."""
        if not self._readers or self._age() > 4 * SECONDS_BETWEEN_READINGS:
            await self._read()

    def _age(self) -> float:
        return self._backend.system_clock.monotonic() - self._read_at

    async def _follow_hints(self) -> None:
        await self._backend.system_clock.pause(max(0.0, SECONDS_BETWEEN_READINGS - self._age()))
        await self._read()

    async def _read(self) -> None:
        def read(tx: Transaction) -> tuple[tuple[Seek, ...], tuple[MatchSummary, ...], bool, int]:
            live = map(MatchSummary.of, match_lists.public_live(tx, MOST_MATCHES))
            return (
                tuple(map(Seek.of, seeks.quick(tx, MOST_SEEKS))),
                tuple(sorted(live, key=lambda match: any(p.computer for p in match.players))),
                service.is_draining(tx, self._backend.server_id),
                sessions.count(tx),
            )

        self._read_at = self._backend.system_clock.monotonic()
        before = self._gist()
        self.seeks, self.matches, self.draining, self.online = await self._backend.read(read)
        if self._gist() != before:
            self._readers.tell()

    def _gist(self) -> object:
        return self.seeks, [match.id for match in self.matches], self.draining
