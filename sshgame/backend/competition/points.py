"""What a result is worth."""

from enum import StrEnum

from sshgame.backend.competition.queries.entrants import EntrantRow

WIN, DRAW = 2, 1
WINS_BEFORE_DOUBLING = 2
RECENT_MATCHES = 10
PERFORMANCE_MARGIN = 500
UNRATED = 1500.0


class PairingResult(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    NEITHER = "neither"
    """Both stayed away, or both forfeited. Each has lost."""

    @classmethod
    def won_by(cls, seat: int) -> "PairingResult":
        return (cls.FIRST, cls.SECOND)[seat]

    def points(self, seat: int) -> int:
        """Return what the seat gets, before any doubling."""
        if self is PairingResult.DRAW:
            return DRAW
        return WIN if self is PairingResult.won_by(seat) else 0


def is_doubled(entrant: EntrantRow) -> bool:
    """Whether an arena doubles the points of their next match."""
    return entrant.streak >= WINS_BEFORE_DOUBLING


def with_result(
    entrant: EntrantRow, points: int, opponent_rating: float | None, *, doubling: bool
) -> EntrantRow:
    """Return the entrant after a match that was worth WIN, DRAW or 0 to them."""
    earned = 2 * points if doubling and is_doubled(entrant) else points
    performance = (opponent_rating or UNRATED) + (points - DRAW) * PERFORMANCE_MARGIN
    return entrant._replace(
        points=entrant.points + earned,
        wins=entrant.wins + (points == WIN),
        draws=entrant.draws + (points == DRAW),
        losses=entrant.losses + (points == 0),
        streak=entrant.streak + 1 if points == WIN else 0,
        recent=f"{entrant.recent}{earned}"[-RECENT_MATCHES:],
        performance_sum=entrant.performance_sum + performance,
    )
