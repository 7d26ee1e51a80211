"""Where ships are put: the admiral's own set-ups, and the habits it expects of others."""

from functools import cache
from random import Random

import numpy as np

from sshgame.ai.gunnery.berths import CORNERS, berths_of
from sshgame.ai.gunnery.posterior import Habit
from sshgame.games.fleets import Fleet, Layout

CORNER_LIKING = 4.4
"""For a ship of two squares. Any more would pay a hunter who had learnt the lean."""


@cache
def uniform_habits(fleet: Fleet) -> tuple[Habit, ...]:
    berths = berths_of(fleet)
    return (Habit(1, berths.per_ship(np.ones(len(berths.ship)))),)


@cache
def expected_habits(fleet: Fleet) -> tuple[Habit, ...]:
    """Mostly uniform, but ready to notice an opponent who hugs the rim."""
    berths = berths_of(fleet)
    return (*uniform_habits(fleet), Habit(0.03, berths.per_ship(1 + 19.0 * berths.on_rim)))


@cache
def _shy_weights(fleet: Fleet) -> list[float]:
    berths = berths_of(fleet)
    opening_heat = uniform_habits(fleet)[0].weights @ berths.cover
    exposure = berths.cover @ opening_heat / berths.length
    # Hunters try the corners last, and the shortest ship decides how long a hunt takes.
    cornered = (berths.length == 2) & (berths.cover @ CORNERS > 0)
    liking = exposure ** (-berths.length / 2) * np.where(cornered, CORNER_LIKING, 1)
    weights: list[float] = liking.tolist()
    return weights


def shy_layout(fleet: Fleet, random: Random) -> Layout:
    """Any layout may come up, but those away from where hunters look first come up more."""
    berths = berths_of(fleet)
    weights = _shy_weights(fleet)
    spans = list(zip(berths.firsts, (*berths.firsts[1:], len(weights)), strict=True))
    while True:
        drawn = [random.choices(range(first, end), weights[first:end])[0] for first, end in spans]
        if berths.cover[drawn].sum(axis=0).max() == 1:
            return tuple(berths.squares[number] for number in drawn)
