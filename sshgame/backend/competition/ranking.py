"""The order of a competition's table: by points, then by its format's tie-breaks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sshgame.backend.competition.points import WIN, PairingResult
from sshgame.backend.competition.queries.entrants import REMOVED, EntrantRow
from sshgame.backend.competition.queries.pairings import PairingRow


class Ranked(NamedTuple):
    place: int
    """Shared by those whom no tie-break separates."""
    entrant: EntrantRow
    tie_breaks: tuple[float, ...]


def rank_arena(entrants: Iterable[EntrantRow]) -> list[Ranked]:
    """The one tie-break is performance."""
    return _ranked(
        {row: (round(row.performance_sum / row.played) if row.played else 0,) for row in entrants}
    )


def rank_league(entrants: Sequence[EntrantRow], pairings: Iterable[PairingRow]) -> list[Ranked]:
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
        {row: (among_tied[row.number], sonneborn_berger[row.number]) for row in entrants}
    )


def _ranked(tie_breaks: Mapping[EntrantRow, tuple[float, ...]]) -> list[Ranked]:
    def merit(row: EntrantRow) -> tuple[float, ...]:
        return (row.status != REMOVED, row.points, *tie_breaks[row])

    table: list[Ranked] = []
    for position, row in enumerate(sorted(tie_breaks, key=merit, reverse=True), 1):
        tied = table and merit(table[-1].entrant) == merit(row)
        table.append(Ranked(table[-1].place if tied else position, row, tie_breaks[row]))
    return table
