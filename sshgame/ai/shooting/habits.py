"""What the admiral expects of an opponent's fleet, at first and after seeing earlier ones.

A fleet has a style, such as hugging the rim. Each ship follows that style or a habit of its own,
such as lying in a corner, or where it lay before. Earlier fleets reweigh both by Bayes' rule.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from sshgame.ai.arrays import Floats
from sshgame.ai.shooting.placements import (
    COLUMNS,
    CORNERS,
    RIM,
    RINGS,
    ROWS,
    Placements,
    placements_of,
    touching_pairs,
)
from sshgame.ai.shooting.posterior import Prior
from sshgame.games.shooting.fleets import SIZE, Fleet, Layout

PEOPLES_USE = np.array([18.5, 17, 16, 15, 15])
"""How often people put a ship on a square, in percent, from the rim inwards. The rim and the centre
are from the fleets in cliambrown/battleship-data, and the rest is interpolated."""
PEOPLE = 1.0
RIM_HUGGERS = 0.02
"""The odds of each style, against a uniform fleet's 1."""
OWN_HABIT = 0.1
"""The chance that a ship has a habit of its own."""
SAME_PLACE = 0.02
"""The chance that a ship returns to where it lay before."""
SLIP = 0.15
"""How often a habit is broken. So no run of fleets can talk the admiral out of any square."""
SPACINGS = {1.0: 0.6, 0.05: 0.35, 6.0: 0.05}
"""How much likelier than by chance two ships are to touch, and the share of players so inclined."""
_TOUCH_BY_CHANCE = 0.09
_FITTING_STEPS = 60


class Expectation(NamedTuple):
    priors: tuple[Prior, ...]
    touching: float = 1.0
    """The weight of a fleet for each pair of its ships that lie side by side."""


@cache
def uniform_priors(fleet: Fleet) -> tuple[Prior, ...]:
    placements = placements_of(fleet)
    return (Prior(1, placements.per_ship(np.ones(len(placements.ship)))),)


@cache
def people_weights(fleet: Fleet) -> Floats:
    """Return the least opinionated chances of each placement that use the squares as people do."""
    placements = placements_of(fleet)
    wanted = PEOPLES_USE[RINGS] / PEOPLES_USE[RINGS].sum()
    liking = np.zeros(len(wanted))
    for _ in range(_FITTING_STEPS):
        weights = placements.per_ship(np.exp(placements.cover @ liking))
        use = weights @ placements.cover
        liking += np.log(wanted / use * use.sum()) / 4
    return weights


@cache
def _styles(fleet: Fleet) -> tuple[Prior, ...]:
    placements = placements_of(fleet)
    return (
        *uniform_priors(fleet),
        Prior(PEOPLE, people_weights(fleet)),
        Prior(RIM_HUGGERS, placements.per_ship(1 + 19.0 * placements.on_rim)),
    )


@cache
def _habits(fleet: Fleet) -> tuple[Floats, Floats]:
    """Return each habit's share, and its chance of each placement: a zone, with a heading."""
    placements = placements_of(fleet)
    lies_on = placements.cover > 0
    outermost = np.where(lies_on, RINGS, SIZE).min(axis=1)
    top, left = ROWS < SIZE // 2, COLUMNS < SIZE // 2
    halves = [top, ~top, left, ~left]
    quarters = [rows & columns for rows in (top, ~top) for columns in (left, ~left)]
    zones = [
        (3.0, outermost >= 0),
        (0.5, lies_on @ CORNERS),
        (1.0, ~(lies_on @ ~RIM)),
        (1.0, outermost == 0),
        (1.0, outermost == 1),
        (2.0, outermost >= 1),
        (1.0, outermost >= 2),
        *((0.3, ~(lies_on @ ~half)) for half in halves),
        *((0.1, ~(lies_on @ ~quarter)) for quarter in quarters),
    ]
    across = np.array([squares[0].row == squares[-1].row for squares in placements.squares])
    down = np.array([squares[0].column == squares[-1].column for squares in placements.squares])
    headings = [(1.0, across | down), (0.25, across), (0.25, down)]
    habits = [(a * b, zone & heading) for a, zone in zones for b, heading in headings]
    shares = np.array([share for share, _ in habits])
    chances = np.array([placements.per_ship(fits.astype(float)) for _, fits in habits])
    return shares / shares.sum(), chances


def _earlier_places(placements: Placements, ship: int, earlier: Sequence[Layout]) -> list[int]:
    """Where a ship lay. In another kind of fleet, a ship of the same length stands for it."""
    length = placements.fleet[ship].length
    twins_before = sum(other.length == length for other in placements.fleet[:ship])
    places = []
    for layout in earlier:
        if alike := [squares for squares in layout if len(squares) == length]:
            squares = alike[min(twins_before, len(alike) - 1)]
            places.append(placements.squares.index(squares, placements.firsts[ship]))
    return places


def _returning(style: Floats, places: list[int]) -> Floats:
    """Each placement's chance for a ship that goes back to these places, the latest most often."""
    if not places:
        return style
    visits = np.bincount(places, 0.8 ** np.arange(len(places))[::-1], len(style))
    chances: Floats = 2 * SLIP * style + (1 - 2 * SLIP) * visits / visits.sum()
    return chances


def _learn(fleet: Fleet, style: Prior, earlier: Sequence[Layout]) -> Prior:
    placements = placements_of(fleet)
    shares, habits = _habits(fleet)
    ways = np.vstack([style.weights, SLIP * style.weights + (1 - SLIP) * habits])
    belief = np.concatenate([[1 - OWN_HABIT - SAME_PLACE], OWN_HABIT * shares])
    chance, weights = style.chance, np.zeros(len(style.weights))
    for ship in range(len(fleet)):
        places = _earlier_places(placements, ship, earlier)
        support = belief * ways[:, places].prod(axis=1)
        returns = SAME_PLACE
        for count, place in enumerate(places):
            returns *= _returning(style.weights, places[:count])[place]
        expected = support @ ways + returns * _returning(style.weights, places)
        weights += expected * placements.of_ship[ship]
        chance *= support.sum() + returns
    return Prior(chance, placements.per_ship(weights))


def _touching(earlier: Sequence[Layout]) -> float:
    pairs = sum(math.comb(len(layout), 2) for layout in earlier)
    if not pairs:
        return 1.0
    touches = sum(map(touching_pairs, earlier))
    odds = np.array(list(SPACINGS)) * _TOUCH_BY_CHANCE / (1 - _TOUCH_BY_CHANCE)
    rates = odds / (1 + odds)
    support = list(SPACINGS.values()) * rates**touches * (1 - rates) ** (pairs - touches)
    rate = float(support @ rates / support.sum())
    return rate / (1 - rate) * (1 - _TOUCH_BY_CHANCE) / _TOUCH_BY_CHANCE


@lru_cache(maxsize=64)
def expect(fleet: Fleet, earlier: tuple[Layout, ...] = ()) -> Expectation:
    """Return what to expect of someone who set up these layouts, the oldest first."""
    learnt = [_learn(fleet, style, earlier) for style in _styles(fleet)]
    total = sum(prior.chance for prior in learnt)
    # However plain the style has been, the next fleet may have another.
    usual = sum(style.chance for style in _styles(fleet))
    priors = (
        Prior((1 - SLIP) * prior.chance / total + SLIP * style.chance / usual, prior.weights)
        for prior, style in zip(learnt, _styles(fleet), strict=True)
    )
    return Expectation(tuple(priors), _touching(earlier))
