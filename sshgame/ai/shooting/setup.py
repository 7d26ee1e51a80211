"""The admiral's own set-ups."""

from functools import cache
from itertools import combinations
from random import Random

import numpy as np

from sshgame.ai.shooting.habits import uniform_priors
from sshgame.ai.shooting.placements import (
    CORNERS,
    SQUARES,
    Placements,
    placements_of,
    touching_pairs,
)
from sshgame.games import Square
from sshgame.games.shooting.fleets import Fleet, Layout, random_layout, surroundings

# Mild leans cost a hunter who has not learnt them. Stronger ones would pay one who had.
SHYNESS = 0.33
"""How far a ship leans away from the squares that hunters try first."""
CORNER_WEIGHT = 2.4
"""For a ship of two squares."""
TOUCHING = 0.85
"""The weight of a layout for each pair of ships side by side, where finding one finds both."""
ROOMY_DRAWS = 120
"""The layouts of the long ships to choose from, where ships of one square must be kept apart."""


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
    if not may_touch and fleet[-1].length == 1:
        return _roomy_layout(fleet, random)
    placements = placements_of(fleet)
    weights = _evasive_weights(fleet)
    spans = list(zip(placements.firsts, (*placements.firsts[1:], len(weights)), strict=True))
    while True:
        drawn = [random.choices(range(first, end), weights[first:end])[0] for first, end in spans]
        layout = tuple(placements.squares[number] for number in drawn)
        taken = placements.cover[drawn].sum(axis=0)
        if taken.max() > 1 or not (may_touch or _isolated(placements, drawn)):
            continue
        if random.random() < TOUCHING ** touching_pairs(layout):
            return layout


def _isolated(placements: Placements, drawn: list[int]) -> bool:
    return bool(placements.isolated[drawn].view(np.uint8)[:, drawn].all())


def _roomy_layout(fleet: Fleet, random: Random) -> Layout:
    """The long ships share their surroundings, which leaves more water to search for the rest."""
    long_ships = tuple(ship for ship in fleet if ship.length > 1)
    draws = (random_layout(long_ships, random, may_touch=False) for _ in range(ROOMY_DRAWS))
    layout = max(draws, key=lambda layout: len(_open_water(layout)))
    water = _open_water(layout)
    while True:
        singles = tuple((square,) for square in random.sample(water, len(fleet) - len(layout)))
        if not any(
            surroundings(one).intersection(other) for one, other in combinations(singles, 2)
        ):
            return layout + singles


def _open_water(layout: Layout) -> list[Square]:
    closed = set().union(*layout, *map(surroundings, layout))
    return [square for square in SQUARES if square not in closed]
