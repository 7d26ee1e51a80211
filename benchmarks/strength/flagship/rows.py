"""Flagship's rows of the strength table."""

from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.strength.arena import Computer, Player, percentage_of, scores
from benchmarks.strength.flagship.conduct import Watched
from benchmarks.strength.flagship.formation import Formation
from benchmarks.strength.flagship.passive import fortress, wall
from benchmarks.strength.measure import Figure, Measure
from benchmarks.strength.released import EARLIER_ADMIRAL, ReleasedAdmiral
from sshgame.games import GAMES

MOST_DRAWN, MOST_UNDONE = 20, 3


class Row(NamedTuple):
    opponent_name: str
    opponent: Player
    size: int
    least_score: float | None = None
    most_drawn: float | None = None


def flagship_measures(levels: dict[str, Computer]) -> Iterator[Measure]:
    """Their quick versions are in tests/ai/flagship/test_targets.py."""
    for row in (
        Row("earlier admiral", ReleasedAdmiral(EARLIER_ADMIRAL), 100, least_score=75),
        Row("formation", Formation(), 100, least_score=90, most_drawn=MOST_DRAWN),
        Row("wall", wall, 10, most_drawn=MOST_DRAWN),
        Row("fortress", fortress, 10, most_drawn=MOST_DRAWN),
        Row("captain", levels["captain"], 20, least_score=75, most_drawn=MOST_DRAWN),
    ):
        yield _measure(row, levels["admiral"])


def _measure(row: Row, admiral: Player) -> Measure:
    def run(matches: int, seed: str) -> list[Figure]:
        watched, results, parts = Watched(admiral), [], []
        for options in GAMES["flagship"].variants():
            moves = options["moves"]
            half = scores("flagship", options, watched, row.opponent, matches // 2, seed + moves)
            parts.append(Figure(f"% scored in {moves}", percentage_of(half)))
            results += half
        drawn = [result == 0.5 for result in results]
        return [
            Figure("% scored", percentage_of(results), at_least=row.least_score),
            *parts,
            Figure("% drawn", percentage_of(drawn), at_most=row.most_drawn),
            _share("% of moves undone", watched.undone, watched.moves, MOST_UNDONE),
            _share("% of attacks doomed", watched.doomed, watched.attacks, 0),
        ]

    return Measure(f"flagship: admiral v {row.opponent_name}", row.size, run)


def _share(name: str, count: int, total: int, most: float) -> Figure:
    samples = [number < count for number in range(max(1, total))]
    return Figure(name, percentage_of(samples), at_most=most)
