"""What a result is worth, and the order of the table: by points, then by tie-breaks."""

from collections.abc import Container, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from sshgame.backend.competition.queries.entrants import REMOVED, WITHDRAWN, EntrantRow
from sshgame.backend.competition.queries.pairings import PairingRow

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


def without_results(entrant: EntrantRow) -> EntrantRow:
    return entrant._replace(
        points=0, wins=0, draws=0, losses=0, streak=0, recent="", performance_sum=0.0
    )


class Ranked(NamedTuple):
    place: int
    """Shared by those whom no tie-break separates."""
    entrant: EntrantRow
    tie_breaks: tuple[float, ...]


def rank_arena(entrants: Iterable[EntrantRow], unplaced: Container[int] = ()) -> list[Ranked]:
    """The one tie-break is performance. The entrants with the `unplaced` numbers come last."""
    performance = {
        row: (round(row.performance_sum / row.played) if row.played else 0,) for row in entrants
    }
    return _ranked(performance, unplaced)


def rank_league(
    entrants: Sequence[EntrantRow], pairings: Iterable[PairingRow], unplaced: Container[int] = ()
) -> list[Ranked]:
    """The tie-breaks are the points won from those with the same total, and Sonneborn-Berger."""
    totals = {row.number: row.points for row in entrants}
    among_tied = dict.fromkeys(totals, 0.0)
    sonneborn_berger = dict.fromkeys(totals, 0.0)
    for pairing in pairings:
        if pairing.result is None:
            continue
        for seat, own in enumerate(pairing.entrants):
            opponent = pairing.entrants[1 - seat]
            points = PairingResult(pairing.result).points(seat)
            sonneborn_berger[own] += totals[opponent] * points / WIN
            if totals[opponent] == totals[own]:
                among_tied[own] += points
    return _ranked(
        {row: (among_tied[row.number], sonneborn_berger[row.number]) for row in entrants}, unplaced
    )


def _ranked(
    tie_breaks: Mapping[EntrantRow, tuple[float, ...]], unplaced: Container[int]
) -> list[Ranked]:
    def merit(row: EntrantRow) -> tuple[float, ...]:
        struck_out = row.status == WITHDRAWN and not row.played
        return (
            row.status != REMOVED,
            row.number not in unplaced,
            not struck_out,
            row.points,
            *tie_breaks[row],
        )

    table: list[Ranked] = []
    for position, row in enumerate(sorted(tie_breaks, key=merit, reverse=True), 1):
        tied = table and merit(table[-1].entrant) == merit(row)
        table.append(Ranked(table[-1].place if tied else position, row, tie_breaks[row]))
    return table
