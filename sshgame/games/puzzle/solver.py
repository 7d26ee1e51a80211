"""Solving as a person does, once each ship's own reports have left it some places."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from sshgame.games.puzzle.places import PlaceSet, all_places, members
from sshgame.games.puzzle.puzzle import FLEET
from sshgame.games.squares import Square

LONGEST_TRIAL = 3
"""The most consequences that a person is asked to follow from a supposed place."""
_PAIRS = list(permutations(range(len(FLEET)), 2))


class Exclusion(NamedTuple):
    """A ship cannot lie where it would leave another, the owner, no room."""

    owner: int
    squares: Sequence[Square]
    """Those that the owner has wherever it lies. With none, the step is harder to see."""
    ship: int
    removed: PlaceSet
    left: PlaceSet
    """The places of every ship, afterwards."""


class Trial(NamedTuple):
    """Supposing a place leads to a ship that has none."""

    ship: int
    place: int
    consequences: Sequence[Exclusion]
    left: PlaceSet


Step = Exclusion | Trial


class Solving(NamedTuple):
    steps: list[Step]
    left: PlaceSet
    """One place for each ship, unless the steps ran out first."""


def solve(places: PlaceSet) -> Solving:
    """Take the simplest kind of step that helps, until none does. Some fleet must fit."""
    steps: list[Step] = []
    while True:
        exclusions, places = _exclude_all(places)
        steps += exclusions
        trial = _best_trial(places)
        if trial is None:
            return Solving(steps, places)
        steps.append(trial)
        places = trial.left


def _exclude_all(places: PlaceSet) -> tuple[list[Exclusion], PlaceSet]:
    """Stops early if a ship is left with no place."""
    steps = []
    while step := _by_common_squares(places) or _by_crowding(places):
        steps.append(step)
        places = step.left
        if not places & all_places().of_ship[step.ship]:
            break
    return steps, places


def _by_common_squares(places: PlaceSet) -> Exclusion | None:
    table = all_places()
    common = [table.common_squares(places & of_ship) for of_ship in table.of_ship]
    return _best_exclusion(places, [table.through_any(squares) for squares in common], common)


def _by_crowding(places: PlaceSet) -> Exclusion | None:
    table = all_places()
    barred = [table.crossing_all(places & of_ship) for of_ship in table.of_ship]
    return _best_exclusion(places, barred, [()] * len(FLEET))


def _best_exclusion(
    places: PlaceSet, barred: Sequence[PlaceSet], squares: Sequence[Sequence[Square]]
) -> Exclusion | None:
    """The one that leaves its ship the fewest places. The last two arguments go by owner."""
    of_ship = all_places().of_ship
    steps = [
        Exclusion(owner, squares[owner], ship, removed, places ^ removed)
        for owner, ship in _PAIRS
        if (removed := barred[owner] & places & of_ship[ship])
    ]
    return min(steps, key=lambda step: (step.left & of_ship[step.ship]).bit_count(), default=None)


def _best_trial(places: PlaceSet) -> Trial | None:
    """The one that settles the most, so that the grade counts no trial that is not needed."""
    table = all_places()
    trials = []
    for ship, of_ship in enumerate(table.of_ship):
        if (places & of_ship).bit_count() == 1:
            continue
        for place in members(places & of_ship):
            consequences, left = _exclude_all(places & ~of_ship | 1 << place)
            impossible = not all(left & of_other for of_other in table.of_ship)
            if impossible and len(consequences) <= LONGEST_TRIAL:
                trials.append(Trial(ship, place, consequences, places ^ 1 << place))
    return min(
        trials,
        key=lambda trial: (_exclude_all(trial.left)[1].bit_count(), len(trial.consequences)),
        default=None,
    )
