"""The latest talk of a place, read once for everyone on this server, and how long it is kept."""

from typing import NamedTuple
from weakref import WeakValueDictionary

from sshgame.backend.accounts.player_data import PlayerData, declare, erase_if_unused_guest
from sshgame.backend.accounts.summary import labelled
from sshgame.backend.core.context import Context, TransactionContext
from sshgame.backend.core.facts import GAME_IS_GONE
from sshgame.backend.core.hooks import CLEAN_UP
from sshgame.backend.core.records import Record
from sshgame.backend.core.shared_reading import SharedReading
from sshgame.backend.lobby.feed import SHOWN_IN_LOBBY
from sshgame.backend.talk import places, queries
from sshgame.backend.talk.news import NewsFact, TalkKind
from sshgame.backend.visibility.rule import Viewer, read_viewer
from sshgame.dates import timestamp
from sshgame.durations import DAY
from sshgame.store import Transaction
from sshgame.store.pubsub import IDENTITIES

LINES_SHOWN = 100
TALK_KEPT_DAYS = 7
LINES_KEPT = 5000


class TalkLine(NamedTuple):
    id: int
    kind: TalkKind
    name: str | None
    """Of the speaker, or of the player whom the news is about."""
    bot: bool
    text: str
    """What was said, or the whole sentence of news."""
    at: float
    player_ids: tuple[int, ...]
    author_id: int | None
    """The player whose words it holds, if any."""
    place: str

    @classmethod
    def of(cls, row: queries.TalkRow) -> "TalkLine":
        kind, text, author_id = TalkKind(row.kind), row.text, row.player_id
        if kind is not TalkKind.CHAT:
            fact = NewsFact.read(row.facts)
            author_id = row.other_id if fact.quotes_other else None
            try:
                text = fact.words(row.name or "", row.other_name or "")
            except KeyError:
                text = GAME_IS_GONE
        named = tuple(filter(None, (row.player_id, row.other_id)))
        return cls(
            row.id, kind, row.name, bool(row.bot), text, row.said_at, named, author_id, row.place
        )

    def is_shown_to(self, viewer: Viewer) -> bool:
        return viewer.sees(*self.player_ids) and viewer.hears(self.author_id)

    @property
    def is_chat(self) -> bool:
        return self.kind is TalkKind.CHAT

    @property
    def speaker(self) -> str:
        return labelled(self.name or "", bot=self.bot)


class TalkFeed(SharedReading):
    def __init__(self, context: Context, place: str = places.LOBBY) -> None:
        super().__init__(context, queries.topic_of(place), IDENTITIES)
        self.place = place
        self.lines: tuple[TalkLine, ...] = ()
        """The oldest first."""

    def _is_fresh(self) -> bool:
        return False

    async def _read_now(self) -> bool:
        clock = self._context.system_clock

        def read(tx: Transaction) -> tuple[TalkLine, ...]:
            wall = clock.wall(tx)
            anyone = read_viewer(tx, None)
            rows = queries.latest(tx, self.place, anyone, LINES_SHOWN, wall - TALK_KEPT_DAYS * DAY)
            return tuple(line for line in map(TalkLine.of, rows) if line.is_shown_to(anyone))

        lines = await self._context.database.slow_read(read)
        # A line that has not changed stays the one object that every screen holds.
        known = {line: line for line in self.lines}
        before, self.lines = self.lines, tuple(known.get(line, line) for line in lines)
        return self.lines != before


class TalkFeeds:
    """Each place's feed, for as long as someone holds it."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._by_place = WeakValueDictionary({places.LOBBY: context.shared(TalkFeed)})

    def of(self, place: str) -> TalkFeed:
        return self._by_place.get(place) or self._by_place.setdefault(
            place, TalkFeed(self._context, place)
        )


SHOWN_IN_LOBBY.subscribe(TalkFeed)


@CLEAN_UP.subscribe
def _remove_old_talk(tx: Transaction, txc: TransactionContext) -> None:
    before = txc.system_clock.wall(tx) - TALK_KEPT_DAYS * DAY
    for player_id in queries.remove_old(tx, before, LINES_KEPT):
        erase_if_unused_guest(tx, player_id)


def _export(tx: Transaction, player_id: int, wall: float) -> Record:
    viewer = read_viewer(tx, player_id)
    return {
        "talk": [
            {
                "kind": line.kind.value,
                "text": line.text,
                "at": timestamp(line.at),
                "where": places.kind_of(line.place),
            }
            for line in map(TalkLine.of, queries.naming(tx, player_id))
            if line.is_shown_to(viewer)
        ],
    }


declare(
    PlayerData(
        name="talk",
        handled=["talk.player_id", "talk.other_id"],
        erase=queries.remove_player,
        merge=queries.inherit,
        export=_export,
        keeps_guest=["talk.player_id"],
    )
)
