"""The admiral's own set-ups."""

from functools import cache
from random import Random

import numpy as np

from sshgame.ai.shooting.habits import uniform_priors
from sshgame.ai.shooting.placements import CORNERS, placements_of, touching_pairs
from sshgame.games.shooting.fleets import Fleet, Layout, random_layout

# Mild leans cost a hunter who has not learnt them. Stronger ones would pay one who had.
SHYNESS = 0.33
"""How far a ship leans away from the squares that hunters try first."""
CORNER_WEIGHT = 2.4
"""For a ship of two squares."""
TOUCHING = 0.85
"""The weight of a layout for each pair of ships side by side, where finding one finds both."""


@cache
def _evasive_weights(fleet: Fleet) -> list[float]:
    placements = placements_of(fleet)
    opening_heat = uniform_priors(fleet)[0].weights @ placements.cover
    exposure = placements.cover @ opening_heat / placements.length
    # Hunters try the corners last, and the shortest ship decides how long a hunt takes.
    cornered = (placements.length == 2) & (placements.cover @ CORNERS > 0)
    liking = exposure ** (-SHYNESS * placements.length) * np.where(cornered, CORNER_WEIGHT, 1)
    weights: list[float] = liking.tolist()
    return weights


def evasive_layout(fleet: Fleet, random: Random, *, may_touch: bool = True) -> Layout:
    """Any layout may come up, but those away from where hunters look first come up more."""
    if not may_touch:
        return random_layout(fleet, random, may_touch=False)
    placements = placements_of(fleet)
    weights = _evasive_weights(fleet)
    spans = list(zip(placements.firsts, (*placements.firsts[1:], len(weights)), strict=True))
    while True:
        drawn = [random.choices(range(first, end), weights[first:end])[0] for first, end in spans]
        layout = tuple(placements.squares[number] for number in drawn)
        legal = placements.cover[drawn].sum(axis=0).max() == 1
        if legal and random.random() < TOUCHING ** touching_pairs(layout):
            return layout
