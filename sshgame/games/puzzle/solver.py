"""Solving as a person does, once each ship's own reports have left it a few places."""

from collections.abc import Sequence
from typing import NamedTuple

from sshgame.games.puzzle.places import PlaceSet, all_places, members
from sshgame.games.squares import Square

LONGEST_TRIAL = 3
"""The most consequences that a person is asked to follow from a supposed place."""


class Effort(NamedTuple):
    trials: int
    exclusions: int


GRADES = {
    1: Effort(0, 1),
    2: Effort(0, 3),
    3: Effort(0, 5),
    4: Effort(0, 7),
    5: Effort(1, 3),
    6: Effort(1, 6),
    7: Effort(1, 7),
}
"""The least that a puzzle of each grade asks for. A trial outweighs any number of exclusions."""


class Exclusion(NamedTuple):
    """One ship must have some squares, so another cannot lie on them."""

    owner: int
    squares: Sequence[Square]
    ship: int
    removed: PlaceSet
    left: PlaceSet
    """The places of every ship, afterwards."""


class Trial(NamedTuple):
    """Supposing a place leaves another ship none."""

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


def effort_of(steps: Sequence[Step]) -> Effort:
    trials = sum(isinstance(step, Trial) for step in steps)
    return Effort(trials, len(steps) - trials)


def grade_of(effort: Effort) -> int:
    return max((grade for grade, least in GRADES.items() if effort >= least), default=0)


def _exclude_all(places: PlaceSet) -> tuple[list[Exclusion], PlaceSet]:
    """Stops early if a ship is left with no place."""
    steps = []
    while step := _best_exclusion(places):
        steps.append(step)
        places = step.left
        if not places & all_places().of_ship[step.ship]:
            break
    return steps, places


def _best_exclusion(places: PlaceSet) -> Exclusion | None:
    """The one that leaves its ship the fewest places."""
    table = all_places()
    best, fewest = None, len(table.squares)
    for owner, of_owner in enumerate(table.of_ship):
        squares = table.common_squares(places & of_owner)
        crossing = table.through_any(squares) & places & ~of_owner
        if not crossing:
            continue
        for ship, of_ship in enumerate(table.of_ship):
            if removed := crossing & of_ship:
                left = places ^ removed
                if (count := (left & of_ship).bit_count()) < fewest:
                    best, fewest = Exclusion(owner, squares, ship, removed, left), count
    return best


def _best_trial(places: PlaceSet) -> Trial | None:
    """The one that settles the most, so that the grade counts no trial that is not needed."""
    table = all_places()
    trials = []
    for ship, of_ship in enumerate(table.of_ship):
        if (places & of_ship).bit_count() == 1:
            continue
        for place in members(places & of_ship):
            if not table.through_any(table.squares[place]) & places & ~of_ship:
                continue
            consequences, left = _exclude_all(places & ~of_ship | 1 << place)
            impossible = not all(left & of_other for of_other in table.of_ship)
            if impossible and len(consequences) <= LONGEST_TRIAL:
                trials.append(Trial(ship, place, consequences, places ^ 1 << place))
    return min(
        trials,
        key=lambda trial: (_exclude_all(trial.left)[1].bit_count(), len(trial.consequences)),
        default=None,
    )
