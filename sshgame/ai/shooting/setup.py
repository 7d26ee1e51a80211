"""Where ships are put: the admiral's own set-ups, and what it expects of others."""

from functools import cache
from random import Random

import numpy as np

from sshgame.ai.shooting.placements import CORNERS, placements_of
from sshgame.ai.shooting.posterior import Prior
from sshgame.games.shooting.fleets import Fleet, Layout

CORNER_WEIGHT = 4.4
"""For a ship of two squares. Any more would pay a hunter who had learnt the lean."""


@cache
def uniform_priors(fleet: Fleet) -> tuple[Prior, ...]:
    placements = placements_of(fleet)
    return (Prior(1, placements.per_ship(np.ones(len(placements.ship)))),)


@cache
def expected_priors(fleet: Fleet) -> tuple[Prior, ...]:
    """Mostly uniform, but ready to notice an opponent who hugs the rim."""
    placements = placements_of(fleet)
    return (*uniform_priors(fleet), Prior(0.03, placements.per_ship(1 + 19.0 * placements.on_rim)))


@cache
def _evasive_weights(fleet: Fleet) -> list[float]:
    placements = placements_of(fleet)
    opening_heat = uniform_priors(fleet)[0].weights @ placements.cover
    exposure = placements.cover @ opening_heat / placements.length
    # Hunters try the corners last, and the shortest ship decides how long a hunt takes.
    cornered = (placements.length == 2) & (placements.cover @ CORNERS > 0)
    liking = exposure ** (-placements.length / 2) * np.where(cornered, CORNER_WEIGHT, 1)
    weights: list[float] = liking.tolist()
    return weights


def evasive_layout(fleet: Fleet, random: Random) -> Layout:
    """Any layout may come up, but those away from where hunters look first come up more."""
    placements = placements_of(fleet)
    weights = _evasive_weights(fleet)
    spans = list(zip(placements.firsts, (*placements.firsts[1:], len(weights)), strict=True))
    while True:
        drawn = [random.choices(range(first, end), weights[first:end])[0] for first, end in spans]
        if placements.cover[drawn].sum(axis=0).max() == 1:
            return tuple(placements.squares[number] for number in drawn)
