"""The latest talk, read once for everyone on this server."""

from typing import NamedTuple

from sshgame.backend.accounts.summary import labelled
from sshgame.backend.core.context import Context
from sshgame.backend.core.shared_reading import SharedReading
from sshgame.backend.lobby.feed import SHOWN_IN_LOBBY
from sshgame.backend.talk import queries as talk
from sshgame.backend.talk.news import TalkKind
from sshgame.durations import DAY
from sshgame.store import Transaction
from sshgame.store.pubsub import PLAYERS, TALK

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

    @classmethod
    def of(cls, row: talk.TalkRow) -> "TalkLine":
        kind = TalkKind(row.kind)
        sentence = " ".join(filter(None, (row.name, row.text, row.other_name, row.ending)))
        text = row.text if kind is TalkKind.CHAT else sentence
        named = tuple(filter(None, (row.player_id, row.other_id)))
        return cls(row.id, kind, row.name, bool(row.bot), text, row.said_at, named)

    @property
    def is_chat(self) -> bool:
        return self.kind is TalkKind.CHAT

    @property
    def speaker(self) -> str:
        return labelled(self.name or "", bot=self.bot)


class TalkFeed(SharedReading):
    def __init__(self, context: Context) -> None:
        super().__init__(context, TALK, PLAYERS)
        self.lines: tuple[TalkLine, ...] = ()
        """The oldest first."""
        self._wall_when_read = 0.0

    @property
    def now(self) -> float:
        """By the clock that dates the lines."""
        return self._wall_when_read + self._age()

    def _is_fresh(self) -> bool:
        return False

    async def _read_now(self) -> bool:
        clock = self._context.system_clock

        def read(tx: Transaction) -> tuple[float, tuple[TalkLine, ...]]:
            wall = clock.wall(tx)
            rows = talk.latest(tx, LINES_SHOWN, wall - TALK_KEPT_DAYS * DAY, wall)
            return wall, tuple(map(TalkLine.of, rows))

        self._wall_when_read, lines = await self._context.database.slow_read(read)
        # A line that has not changed stays the one object that every screen holds.
        known = {line: line for line in self.lines}
        before, self.lines = self.lines, tuple(known.get(line, line) for line in lines)
        return self.lines != before


SHOWN_IN_LOBBY.subscribe(TalkFeed)
