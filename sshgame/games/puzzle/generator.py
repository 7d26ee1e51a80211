"""Making a puzzle of a given grade, by moving shots until the solver grades it so."""

import math
from collections.abc import Generator, Sequence
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from sshgame.games.puzzle.hints import write_hints
from sshgame.games.puzzle.places import PlaceSet, all_places
from sshgame.games.puzzle.puzzle import FLEET, SHOTS_PER_ROUND, Puzzle
from sshgame.games.puzzle.solver import Trial, solve
from sshgame.games.salvo.report import Report
from sshgame.games.shooting.fleets import SIZE, Layout, random_layout
from sshgame.games.squares import Square, all_squares


class Grade(NamedTuple):
    wrong_places: int
    """At least this many fit their own ship's reports."""
    places: range
    """For each ship. A few are an easy way in, and a person has to keep them all in mind."""
    steps: range
    trials: range = range(1)
    hides_hits: bool = False
    """Whether the ships' own reports must settle under a fifth of the hits."""


GRADES = {
    1: Grade(2, range(1, 5), range(1, 3)),
    2: Grade(6, range(1, 7), range(3, 5)),
    3: Grade(12, range(2, 9), range(4, 7)),
    4: Grade(20, range(3, 11), range(6, 10)),
    5: Grade(30, range(4, 15), range(6, 15), range(2), hides_hits=True),
    6: Grade(30, range(4, 15), range(8, 18), range(2, 4), hides_hits=True),
    7: Grade(30, range(4, 15), range(10, 22), range(4, 8), hides_hits=True),
}
MOST_ROUNDS = 7
PATIENCE = 3000
"""A try ends after this many changes with no progress."""
TRIES_PER_GRADE = 150
"""Bounds the time. After these, a puzzle of the grade below is made, which is quicker."""
LAYOUTS_DRAWN = 600
TEMPERATURE = 0.2
MOST_FLEETS_COUNTED = 2000
NOT_WORTH_COUNTING, NOT_WORTH_SOLVING = 100, 0.5


class _Round(NamedTuple):
    shots: tuple[Square, ...]
    hits: tuple[int, ...]
    fitting: PlaceSet


def make_puzzle(grade: int, random: Random) -> Generator[None, None, Puzzle]:
    """Return a puzzle of this grade, from 1 to 7. It yields often, so that it can be paused."""
    while True:
        for _ in range(TRIES_PER_GRADE):
            layout = min((random_layout(FLEET, random) for _ in range(LAYOUTS_DRAWN)), key=_spread)
            if rounds := (yield from _search(layout, GRADES[grade], random)):
                reports = _reports(rounds)
                return Puzzle(grade, reports, layout, write_hints(reports, _fitting(rounds)))
        grade = max(grade - 1, 1)


def _spread(layout: Layout) -> int:
    """Ships that are far apart say nothing about each other."""
    return sum(
        min(abs(a.row - b.row) + abs(a.column - b.column) for a in one for b in other)
        for one, other in combinations(layout, 2)
    )


def _search(layout: Layout, grade: Grade, random: Random) -> Generator[None, None, list[_Round]]:
    """Simulated annealing. Return no rounds if it fails."""
    count = MOST_ROUNDS if grade.hides_hits else random.randint(5, MOST_ROUNDS)
    shots = random.sample(all_squares(SIZE), count * SHOTS_PER_ROUND)
    rounds = [_fire(shots[first::count], layout) for first in range(count)]
    cost = least = math.inf
    patience = PATIENCE
    while patience := patience - 1:
        yield
        changed = _change(rounds, layout, random)
        new_cost = _cost(changed, grade)
        if new_cost == 0:
            return changed
        if new_cost < least:
            least, patience = new_cost, PATIENCE
        if new_cost <= cost or random.random() < math.exp((cost - new_cost) / TEMPERATURE):
            rounds, cost = changed, new_cost
    return []


def _fire(shots: Sequence[Square], layout: Layout) -> _Round:
    fired = set(shots)
    hits = tuple([len(fired.intersection(placement)) for placement in layout])
    return _Round(tuple(shots), hits, all_places().fitting(shots, hits))


def _change(rounds: Sequence[_Round], layout: Layout, random: Random) -> list[_Round]:
    """Swap a shot with any square, which may be another round's shot."""
    one, other = random.choice(random.choice(rounds).shots), random.choice(all_squares(SIZE))
    swap = {one: other, other: one}
    return [
        _fire([swap.get(shot, shot) for shot in each.shots], layout)
        if one in each.shots or other in each.shots
        else each
        for each in rounds
    ]


def _fitting(rounds: Sequence[_Round]) -> PlaceSet:
    places = all_places().every
    for each in rounds:
        places &= each.fitting
    return places


def _cost(rounds: Sequence[_Round], grade: Grade) -> float:
    """Zero for a puzzle of the grade, and more the further it is from one."""
    hits = [sum(column) for column in zip(*(each.hits for each in rounds), strict=True)]
    # No ship is sunk, and each has a hit to start from.
    faults = sum(not 0 < count < ship.length for count, ship in zip(hits, FLEET, strict=True))
    if faults:
        return NOT_WORTH_COUNTING + faults
    places = _fitting(rounds)
    cost = _distance(places, grade)
    if grade.hides_hits:
        cost += max(0, _settled_hits(rounds, places) - (sum(hits) - 1) // 5) / 2
    return cost


def _settled_hits(rounds: Sequence[_Round], places: PlaceSet) -> int:
    """Count the shots that the ships' own reports show to have hit."""
    through, common = all_places().through, _common_squares(places)
    settled = 0
    for each in rounds:
        possible = [shot for shot in each.shots if through[shot] & places]
        only_these = len(possible) == sum(each.hits)
        settled += len(possible) if only_these else len(common.intersection(possible))
    return settled


@lru_cache(maxsize=1024)
def _common_squares(places: PlaceSet) -> frozenset[Square]:
    table = all_places()
    return frozenset(at for each in table.of_ship for at in table.common_squares(places & each))


@lru_cache(maxsize=1024)
def _distance(places: PlaceSet, grade: Grade) -> float:
    """Cached, since most changes to a shot leave every ship the places that it had."""
    table = all_places()
    counts = [(places & of_ship).bit_count() for of_ship in table.of_ship]
    shortfall = max(0, grade.wrong_places + len(FLEET) - sum(counts))
    misfits = sum(_outside(grade.places, count) for count in counts)
    fleets = table.count_fleets(places, MOST_FLEETS_COUNTED)
    if distance := shortfall / 4 + misfits / 2 + math.log(fleets):
        return NOT_WORTH_SOLVING + distance
    steps, left = solve(places)
    if left.bit_count() > len(FLEET):
        return NOT_WORTH_SOLVING
    trials = sum(isinstance(step, Trial) for step in steps)
    misses = _outside(grade.trials, trials) + _outside(grade.steps, len(steps)) / 2
    return NOT_WORTH_SOLVING * misses / (1 + misses)


def _outside(wanted: range, number: int) -> int:
    return max(0, wanted[0] - number, number - wanted[-1])


def _reports(rounds: Sequence[_Round]) -> tuple[Report, ...]:
    reports = []
    for number, each in enumerate(rounds, 1):
        hits = {ship.name: count for ship, count in zip(FLEET, each.hits, strict=True) if count}
        reports.append(Report(0, number, tuple(sorted(each.shots)), hits, (), None))
    return tuple(reports)
