"""Flagship's rows of the strength table."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from benchmarks.strength.arena import Computer, Player, percentage_of, scores
from benchmarks.strength.flagship.conduct import Watched
from benchmarks.strength.flagship.formation import Formation
from benchmarks.strength.flagship.passive import fortress, wall
from benchmarks.strength.measure import Figure, Measure
from benchmarks.strength.released import FIRST_RELEASE, ReleasedAdmiral
from sshgame.ai import LEVELS
from sshgame.games import GAMES, Options

MOST_DRAWN, MOST_UNDONE = 25, 3
LEVEL_STEP = (60, 85)


class Row(NamedTuple):
    level: str
    opponent_name: str
    opponent: Player
    size: int
    least_score: float | None = None
    most_score: float | None = None
    most_drawn: float | None = None


def rows(levels: dict[str, Computer]) -> Iterator[Row]:
    yield Row("admiral", "first admiral", ReleasedAdmiral(FIRST_RELEASE), 40, least_score=85)
    yield Row("admiral", "formation", Formation(), 10, least_score=75)
    yield Row("admiral", "wall", wall, 6, most_drawn=MOST_DRAWN)
    yield Row("admiral", "fortress", fortress, 6, most_drawn=MOST_DRAWN)
    yield Row("admiral", "captain", levels["captain"], 10, least_score=75, most_drawn=MOST_DRAWN)
    for lower, higher in pairwise(LEVELS):
        yield Row(higher, lower, levels[lower], 20, *LEVEL_STEP)


def flagship_measures(levels: dict[str, Computer]) -> Iterator[Measure]:
    """Their quick versions are in tests/ai/flagship/test_targets.py."""
    for row in rows(levels):
        for options in GAMES["flagship"].variants():
            yield _measure(row, levels[row.level], options)


def _measure(row: Row, player: Player, options: Options) -> Measure:
    def run(matches: int, seed: str) -> list[Figure]:
        watched = Watched(player)
        results = scores("flagship", options, watched, row.opponent, matches, seed)
        drawn = [result == 0.5 for result in results]
        figures = [
            Figure("% scored", percentage_of(results), row.least_score, row.most_score),
            Figure("% drawn", percentage_of(drawn), at_most=row.most_drawn),
        ]
        if row.level == "admiral":
            figures.append(_share("% of moves undone", watched.undone, watched.moves, MOST_UNDONE))
            figures.append(_share("% of attacks doomed", watched.doomed, watched.attacks, 0))
        return figures

    return Measure(f"flagship {options['moves']}: {row.level} v {row.opponent_name}", row.size, run)


def _share(name: str, count: int, total: int, most: float) -> Figure:
    samples = [number < count for number in range(max(1, total))]
    return Figure(name, percentage_of(samples), at_most=most)
