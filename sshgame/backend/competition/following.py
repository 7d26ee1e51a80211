"""Competitions as they change, read once for everyone on this server who is looking."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from sshgame.backend.competition.queries import competitions
from sshgame.backend.competition.queries.competitions import CompetitionRow
from sshgame.backend.competition.view import (
    Competition,
    CompetitionSummary,
    Reading,
    find_competition,
    read_competition,
)
from sshgame.backend.core.codes import normalize_code
from sshgame.backend.core.context import Context
from sshgame.backend.core.shared_reading import SharedReading
from sshgame.backend.visibility.rule import Viewer
from sshgame.store import Transaction
from sshgame.store.pubsub import IDENTITIES

T = TypeVar("T")
Listed = TypeVar("Listed", CompetitionRow, CompetitionSummary)

MAX_LISTED = 20
SECONDS_BETWEEN_READINGS = 1.0


def listed(viewer: Viewer, public: Sequence[Listed]) -> list[Listed]:
    """A competition is its organiser's words, and is hidden wherever their chat would be."""
    return [each for each in public if viewer.hears(each.organiser_id)][:MAX_LISTED]


def reading_now(context: Context, tx: Transaction) -> Reading:
    return Reading(context.system_clock.wall(tx), context.play_time.now(), context.play_time)


class Followed(SharedReading, Generic[T]):
    """`value` is kept current only while someone listens."""

    # However many are looking at one, its changes repaint at most 30 screens a second.
    listener_batch = 3

    def __init__(
        self, context: Context, topic: str, read: Callable[[Transaction], T], value: T
    ) -> None:
        super().__init__(context, topic, IDENTITIES)
        self.value = value
        self.on_unused: Callable[[], object] = lambda: None
        self._query = read

    def _seconds_between_readings(self) -> float:
        return SECONDS_BETWEEN_READINGS

    def _end_following(self) -> None:
        super()._end_following()
        self.on_unused()

    async def _read_now(self) -> bool:
        self.value = await self._context.database.slow_read(self._query)
        # A mute, or a change to a private one, alters what is shown though `value` is the same.
        return True


class Seen(Generic[T]):
    """What one player may see of something that is followed for everyone."""

    def __init__(self, followed: Followed[T], show: Callable[[T], T]) -> None:
        self.listen, self.unlisten = followed.listen, followed.unlisten
        self._followed, self._show = followed, show

    @property
    def value(self) -> T:
        return self._show(self._followed.value)


class FollowedCompetitions:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._by_code: dict[str, Followed[Competition]] = {}
        self.public: Followed[tuple[CompetitionSummary, ...]] = Followed(
            context, competitions.COMPETITIONS, self._read_public, ()
        )

    def _read_public(self, tx: Transaction) -> tuple[CompetitionSummary, ...]:
        reading = reading_now(self._context, tx)
        rows = competitions.public_unfinished(tx)
        return tuple(CompetitionSummary.of(row, reading) for row in rows)

    def with_match_in_play(self, match_id: str) -> Competition | None:
        """Return the latest reading of a followed competition, if it shows this match in play."""
        for followed in self._by_code.values():
            if any(each.match_id == match_id and each.in_play for each in followed.value.pairings):
                return followed.value
        return None

    def follow(
        self, competition: Competition, listener: Callable[[], None]
    ) -> Followed[Competition]:
        """The caller must `unlisten` on what this returns."""
        context, code = self._context, normalize_code(competition.summary.code)

        def read(tx: Transaction) -> Competition:
            return read_competition(tx, find_competition(tx, code), reading_now(context, tx))

        if code not in self._by_code:
            followed = Followed(context, competitions.competition_topic(code), read, competition)
            followed.on_unused = lambda: self._by_code.pop(code)
            self._by_code[code] = followed
        self._by_code[code].listen(listener)
        return self._by_code[code]
