"""Where ships are put: the admiral's own set-ups, and the habits it expects of others."""

from functools import cache
from random import Random

import numpy as np

from sshgame.ai.shooting.placements import CORNERS, berths_of
from sshgame.ai.shooting.posterior import Habit
from sshgame.games.shooting.fleets import Fleet, Layout

CORNER_LIKING = 4.4
"""For a ship of two squares. Any more would pay a hunter who had learnt the lean."""


@cache
def uniform_habits(fleet: Fleet) -> tuple[Habit, ...]:
    placements = berths_of(fleet)
    return (Habit(1, placements.per_ship(np.ones(len(placements.ship)))),)


@cache
def expected_habits(fleet: Fleet) -> tuple[Habit, ...]:
    """Mostly uniform, but ready to notice an opponent who hugs the rim."""
    placements = berths_of(fleet)
    return (*uniform_habits(fleet), Habit(0.03, placements.per_ship(1 + 19.0 * placements.on_rim)))


@cache
def _shy_weights(fleet: Fleet) -> list[float]:
    placements = berths_of(fleet)
    opening_heat = uniform_habits(fleet)[0].weights @ placements.cover
    exposure = placements.cover @ opening_heat / placements.length
    # Hunters try the corners last, and the shortest ship decides how long a hunt takes.
    cornered = (placements.length == 2) & (placements.cover @ CORNERS > 0)
    liking = exposure ** (-placements.length / 2) * np.where(cornered, CORNER_LIKING, 1)
    weights: list[float] = liking.tolist()
    return weights


def shy_layout(fleet: Fleet, random: Random) -> Layout:
    """Any layout may come up, but those away from where hunters look first come up more."""
    placements = berths_of(fleet)
    weights = _shy_weights(fleet)
    spans = list(zip(placements.firsts, (*placements.firsts[1:], len(weights)), strict=True))
    while True:
        drawn = [random.choices(range(first, end), weights[first:end])[0] for first, end in spans]
        if placements.cover[drawn].sum(axis=0).max() == 1:
            return tuple(placements.squares[number] for number in drawn)
