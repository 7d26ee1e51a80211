"""Whether a match that is meant to be rated can be, and what its players are told if not."""

from collections.abc import Sequence
from enum import StrEnum

from sshgame.backend.match.ending import has_result
from sshgame.backend.match.queries import match_lists
from sshgame.backend.match.queries.matches import MatchRow, SeatRow
from sshgame.durations import DAY
from sshgame.games import Outcome
from sshgame.store import Transaction

RATED_PER_PAIR = 10


class UnratedReason(StrEnum):
    """The values are stored."""

    GUEST = "guest"
    PAIR_LIMIT = "pair_limit"
    TOO_SHORT = "too_short"
    NO_RESULT = "no_result"

    @property
    def text(self) -> str:
        """A sentence for the players."""
        return _TEXTS[self]


_TEXTS = {
    UnratedReason.GUEST: "Not rated: a guest has no rating.",
    UnratedReason.PAIR_LIMIT: f"Not rated: you two had {RATED_PER_PAIR} rated matches in a day.",
    UnratedReason.TOO_SHORT: "Not rated: it ended before both had moved.",
    UnratedReason.NO_RESULT: "Not rated: it had no result.",
}


def meant_to_be_rated(header: MatchRow) -> bool:
    """The players' choice, which a rematch keeps."""
    return bool(header.rated) or header.unrated_reason is not None


def why_unrated(header: MatchRow) -> str:
    """Return a sentence for the players, or nothing where the ending says it already."""
    if header.unrated_reason in (None, UnratedReason.NO_RESULT):
        return ""
    return UnratedReason(header.unrated_reason).text


def pair_is_at_limit(tx: Transaction, player_id: int, opponent: int | str, wall: float) -> bool:
    """`opponent` is a player's id or a computer's level."""
    played = match_lists.count_rated_between(tx, player_id, opponent, wall - DAY)
    return played >= RATED_PER_PAIR


def unrated_at_start(
    tx: Transaction, seats: Sequence[SeatRow], wall: float
) -> UnratedReason | None:
    """Return why a match between these seats cannot be rated, or None if it can."""
    one, other = sorted(seats, key=lambda seat: seat.player_id is None)
    opponent = other.player_id or other.computer
    has_guest = any(seat.rating is None and not seat.computer for seat in seats)
    if has_guest or not (one.player_id and opponent):
        return UnratedReason.GUEST
    if pair_is_at_limit(tx, one.player_id, opponent, wall):
        return UnratedReason.PAIR_LIMIT
    return None


def unrated_at_end(outcome: Outcome, *, both_have_moved: bool) -> UnratedReason | None:
    """Return why a match that began as rated does not count, or None if it does."""
    if not has_result(outcome):
        return UnratedReason.NO_RESULT
    return None if both_have_moved else UnratedReason.TOO_SHORT
