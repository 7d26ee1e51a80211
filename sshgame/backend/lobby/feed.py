"""The lobby's lists of seeks and live matches, read once for everyone on this server."""

from collections.abc import Callable

from sshgame.backend.core.context import Context
from sshgame.backend.core.hooks import Hook
from sshgame.backend.core.shared_reading import SharedReading
from sshgame.backend.lobby import queries
from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.match.queries import match_lists
from sshgame.backend.visibility.rule import invisible_among
from sshgame.store import Transaction, service
from sshgame.store.pubsub import IDENTITIES, LOBBY, PLAYERS

MAX_LISTED_SEEKS = 40
MAX_LISTED_MATCHES = 20

SHOWN_IN_LOBBY = Hook[Callable[[Context], SharedReading]]()
"""The feed's listeners hear of changes to these too, so that all share one pace of repaints."""


class LobbyFeed(SharedReading):
    def __init__(self, context: Context) -> None:
        super().__init__(context, LOBBY, PLAYERS, IDENTITIES)
        self.seeks: tuple[Seek, ...] = ()
        self.matches: tuple[MatchSummary, ...] = ()
        self.draining = False
        self.identity_changes = 0
        self._companions = [context.shared(reading) for reading in SHOWN_IN_LOBBY]

    async def refresh_with_companions(self) -> None:
        """Raises CannotSave."""
        for reading in (self, *self._companions):
            await reading.refresh()

    def _begin_following(self) -> None:
        super()._begin_following()
        self._context.pubsub.subscribe(IDENTITIES, self._identity_changed)
        for companion in self._companions:
            companion.listen(self._listeners.notify)

    def _end_following(self) -> None:
        super()._end_following()
        self._context.pubsub.unsubscribe(IDENTITIES, self._identity_changed)
        for companion in self._companions:
            companion.unlisten(self._listeners.notify)

    def _identity_changed(self, player_id: int) -> None:
        """Pages that read their own lists, such as the leaderboard, listen for this too."""
        self.identity_changes += 1
        self._listeners.notify()

    async def _read_now(self) -> bool:
        server_id = self._context.heartbeat.server_id

        def read(tx: Transaction) -> tuple[tuple[Seek, ...], tuple[MatchSummary, ...], bool]:
            waiting = tuple(map(Seek.of, queries.quick(tx, MAX_LISTED_SEEKS)))
            return waiting, _matches_to_watch(tx), service.is_draining(tx, server_id)

        before = self._change_key()
        self.seeks, self.matches, self.draining = await self._context.database.slow_read(read)
        return self._change_key() != before

    def _change_key(self) -> object:
        """The part of the feed whose change is worth a repaint."""
        names = [(match.id, *(each.name for each in match.players)) for match in self.matches]
        return self.seeks, names, self.draining


def _matches_to_watch(tx: Transaction) -> tuple[MatchSummary, ...]:
    live = [MatchSummary.of(row) for row in match_lists.public_live(tx, MAX_LISTED_MATCHES)]
    hidden = invisible_among(tx, [player.player_id for match in live for player in match.players])
    shown = [match for match in live if hidden.isdisjoint(p.player_id for p in match.players)]
    return tuple(sorted(shown, key=_seats_without_a_person))


def _seats_without_a_person(match: MatchSummary) -> int:
    return sum(bool(player.bot or player.computer) for player in match.players)
