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
from sshgame.games.puzzle.solver import GRADES, effort_of, grade_of, solve
from sshgame.games.salvo.report import Report
from sshgame.games.shooting.fleets import SIZE, Layout, random_layout
from sshgame.games.squares import Square, all_squares

MOST_PLACES = 10
"""That one ship's own reports may leave it: a person has to keep them all in mind."""
FEWEST_PLACES = {1: 1, 2: 1, 3: 2, 4: 2, 5: 2, 6: 2, 7: 3}
"""By grade. A ship with only one or two places is an easy way in."""
STRICT_TRIES = 4
"""After these, a ship may have one place fewer."""
CHANGES_PER_TRY = 2500
TRIES_PER_GRADE = 12
"""Bounds the time. After these, a puzzle of the grade below is made, which is quicker."""
LAYOUTS_DRAWN = 50
TEMPERATURE = 0.25
NOT_WORTH_SOLVING = 20


class _Round(NamedTuple):
    shots: tuple[Square, ...]
    hits: tuple[int, ...]
    fitting: PlaceSet


class _Goal(NamedTuple):
    grade: int
    fewest_places: int


def make_puzzle(grade: int, random: Random) -> Generator[None, None, Puzzle]:
    """Return a puzzle of this grade, from 1 to 7. It yields often, so that it can be paused."""
    while True:
        for tried in range(TRIES_PER_GRADE):
            fewest = FEWEST_PLACES[grade] - (tried >= STRICT_TRIES)
            layout = min((random_layout(FLEET, random) for _ in range(LAYOUTS_DRAWN)), key=_spread)
            if rounds := (yield from _search(layout, _Goal(grade, fewest), random)):
                return _finish(rounds, layout, grade)
        grade = max(grade - 1, 1)


def _spread(layout: Layout) -> int:
    """Ships that are far apart say nothing about each other."""
    return sum(
        min(abs(a.row - b.row) + abs(a.column - b.column) for a in one for b in other)
        for one, other in combinations(layout, 2)
    )


def _search(layout: Layout, goal: _Goal, random: Random) -> Generator[None, None, list[_Round]]:
    """Simulated annealing. Return no rounds if it fails."""
    count = random.randint(6 if GRADES[goal.grade].trials else 5, 7)
    shots = random.sample(all_squares(SIZE), count * SHOTS_PER_ROUND)
    rounds = [_fire(shots[first::count], layout) for first in range(count)]
    cost = math.inf
    for _ in range(CHANGES_PER_TRY):
        yield
        changed = _change(rounds, layout, random)
        new_cost = _cost(changed, goal)
        if new_cost == 0:
            return changed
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


def _cost(rounds: Sequence[_Round], goal: _Goal) -> float:
    """Zero for a puzzle that meets the goal, and more the further it is from one."""
    table, places = all_places(), _fitting(rounds)
    faults = 0.0
    for index, ship in enumerate(FLEET):
        # No ship is sunk, and each has a hit to start from.
        if not 0 < sum([each.hits[index] for each in rounds]) < ship.length:
            faults += 2
        faults += max((places & table.of_ship[index]).bit_count() - MOST_PLACES, 0) / 2
    return NOT_WORTH_SOLVING + faults if faults else _distance(places, goal)


@lru_cache(maxsize=256)
def _distance(places: PlaceSet, goal: _Goal) -> float:
    """Cached, since most changes to a shot leave every ship the places that it had."""
    steps, left = solve(places)
    effort, wanted = effort_of(steps), GRADES[goal.grade]
    distance: float = left.bit_count() - len(FLEET)
    for of_ship in all_places().of_ship:
        distance += max(goal.fewest_places - (places & of_ship).bit_count(), 0) / 2
    if grade_of(effort) == goal.grade:
        return distance
    exclusions = abs(effort.exclusions - wanted.exclusions)
    return distance + abs(effort.trials - wanted.trials) + exclusions / 5


def _finish(rounds: Sequence[_Round], layout: Layout, grade: int) -> Puzzle:
    reports = []
    for number, each in enumerate(rounds, 1):
        hits = {ship.name: count for ship, count in zip(FLEET, each.hits, strict=True) if count}
        reports.append(Report(0, number, tuple(sorted(each.shots)), hits, (), None))
    return Puzzle(grade, tuple(reports), layout, write_hints(reports, _fitting(rounds)))
