"""Aiming in Battleship."""

from functools import cache

import numpy as np
from numpy.random import Generator

from sshgame.ai.arrays import Flags, Floats
from sshgame.ai.shooting.evidence import Evidence
from sshgame.ai.shooting.placements import COLUMNS, ROWS, Placements
from sshgame.ai.shooting.posterior import heat

NEGLIGIBLE = 1e-4
CLEAR_LEAD = 0.15
"""A careful player follows up old hits only while some square has this chance of extending them."""

# How the admiral searches. Each was tuned on simulated hunts, against a hit's worth of 1.
FINDING_BESIDE_A_TWO = np.array([0, 0, 1.0, 1.4, 1.3, 0.5])
"""The worth of finding a ship, by its length, while one of two squares is also unfound."""
FINDING_A_LONGER_SHIP = 0.6
"""The same afterwards, for any but the shortest. The search for that one will find the rest."""
AWKWARDNESS = 0.4
"""How far to favour placements whose other squares are unlikely ever to be tried."""
SWEEP_FOR_A_TWO, EVEN_SWEEP_FOR_A_TWO, SWEEP_FOR_OTHERS = 1.4, 0.45, 0.8

# And while a ship of one square is unfound.
BLUR = 0.2
WASTE_FLOOR = 0.1


@cache
def _lattices(length: int) -> Flags:
    """Each row is a set of diagonals that every ship of this length must cross."""
    slopes = (ROWS + COLUMNS, ROWS - COLUMNS)
    return np.array([slope % length == offset for slope in slopes for offset in range(length)])


def _unfound(evidence: Evidence, chances: Floats) -> tuple[Floats, int]:
    """Return the chances of the placements that have not been hit, and the shortest's length."""
    lengths = evidence.placements.length
    unfound = chances * (evidence.unhit == lengths)
    return unfound, int(lengths[unfound > NEGLIGIBLE].min(initial=lengths.max()))


def sweep_bonus(evidence: Evidence, chances: Floats, random: Generator) -> Floats:
    """The heat of the shortest unfound ship, on the lattice with the fewest squares left to try.

    The likeliest square is the best bet for this shot, but such bets leave gaps that fit the
    shortest ship, and finding that ship is what ends most matches.
    """
    return _sweep(evidence, *_unfound(evidence, chances), random)


def _sweep(evidence: Evidence, unfound: Floats, length: int, random: Generator) -> Floats:
    sought = heat(evidence, unfound * (evidence.placements.length == length))
    lattices = _lattices(length)
    to_try = (lattices & (sought > NEGLIGIBLE)).sum(axis=1)
    bonus: Floats = sought * lattices[(to_try + random.random(len(to_try))).argmin()]
    return bonus


def _awkwardness(placements: Placements, unfound: Floats) -> Floats:
    """Above 1 for a placement on squares where its ship is otherwise unlikely to be."""
    ship_heat = (placements.of_ship * unfound).astype(np.float32) @ placements.cover
    under = (ship_heat @ placements.through * placements.of_ship).sum(axis=0)
    usual = np.add.reduceat(under * placements.per_ship(unfound + 1e-12), placements.firsts)
    awkwardness: Floats = usual[placements.ship] / (under + 1e-12)
    return awkwardness


def _best_square(evidence: Evidence, worth: Floats, random: Generator) -> int:
    """Near ties are drawn by lot, so that no opening can be learnt."""
    jittered = worth * (1 + 0.02 * random.random(len(worth)))
    return int(np.where(evidence.untried, jittered, -1).argmax())


def _shot_among_singles(evidence: Evidence, chances: Floats, random: Generator) -> int:
    """No pattern finds a ship of one square, so all open water has to be tried in any case.

    The only shots to be saved are the misses beside a ship, where ships may not touch.
    """
    placements = evidence.placements
    long_ships = heat(evidence, chances * (placements.length > 1))
    singles = heat(evidence, chances * (placements.length == 1))
    # Blurred, or the squares thought least likely would be a safe place to hide.
    worth = long_ships + singles * random.lognormal(0, BLUR, len(singles))
    if not evidence.may_touch:
        wasted = np.minimum(placements.beside @ chances, 1)
        worth = worth / (WASTE_FLOOR + wasted)
    return _best_square(evidence, worth, random)


def admiral_shot(evidence: Evidence, chances: Floats, random: Generator) -> int:
    """Return the square that does most to shorten the whole hunt."""
    placements = evidence.placements
    unfound, shortest = _unfound(evidence, chances)
    if shortest == 1:
        return _shot_among_singles(evidence, chances, random)
    sweep = _sweep(evidence, unfound, shortest, random)
    if shortest == 2:
        finding = FINDING_BESIDE_A_TWO[placements.length]
        usual = sweep @ sweep / (sweep.sum() + 1e-12)
        sweep = SWEEP_FOR_A_TWO * sweep + EVEN_SWEEP_FOR_A_TWO * usual * (sweep > NEGLIGIBLE)
    else:
        finding = np.where(placements.length > shortest, FINDING_A_LONGER_SHIP, 1)
        sweep = SWEEP_FOR_OTHERS * sweep
    finding *= 1 + AWKWARDNESS * (placements.length > 2) * (_awkwardness(placements, unfound) - 1)
    wounded = chances - unfound
    worth = (wounded + finding * unfound).astype(np.float32) @ placements.cover
    return _best_square(evidence, worth + sweep, random)


def careful_shot(evidence: Evidence, chances: Floats, lapses: float, random: Generator) -> int:
    """Finish a wounded ship; otherwise try some square of the pattern where a ship still fits.

    `lapses` is the share of searching shots that forget the pattern.
    """
    wounded = heat(evidence, chances * (evidence.unhit < evidence.placements.length))
    if wounded.max() > CLEAR_LEAD:
        return _best_square(evidence, wounded, random)
    fits = heat(evidence, chances) > 0
    on_pattern = (sweep_bonus(evidence, chances, random) > 0) | (random.random() < lapses)
    return _best_square(evidence, fits * (1 + on_pattern), random)
