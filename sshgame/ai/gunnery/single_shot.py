"""Aiming in Battleship."""

from functools import cache

import numpy as np
from numpy.random import Generator

from sshgame.ai.arrays import Flags, Floats
from sshgame.ai.gunnery.berths import COLUMNS, ROWS
from sshgame.ai.gunnery.evidence import Evidence
from sshgame.ai.gunnery.posterior import heat

NEGLIGIBLE = 1e-4


@cache
def _lattices(length: int) -> Flags:
    """Each row is a set of diagonals that every ship of this length must cross."""
    slopes = (ROWS + COLUMNS, ROWS - COLUMNS)
    return np.array([slope % length == offset for slope in slopes for offset in range(length)])


def sweep_bonus(evidence: Evidence, chances: Floats, random: Generator) -> Floats:
    """The heat of the shortest unfound ship, on the lattice with the fewest squares left to try.

    The likeliest square is the best bet for this shot, but such bets leave gaps that fit the
    shortest ship, and finding that ship is what ends most matches.
    """
    berths = evidence.berths
    unfound = chances * (evidence.unhit == berths.length)
    length = int(berths.length[unfound > NEGLIGIBLE].min(initial=berths.length.max()))
    sought = heat(evidence, unfound * (berths.length == length))
    lattices = _lattices(length)
    to_try = (lattices & (sought > NEGLIGIBLE)).sum(axis=1)
    bonus: Floats = sought * lattices[(to_try + random.random(len(to_try))).argmin()]
    return bonus


def best_square(evidence: Evidence, worth: Floats, random: Generator) -> int:
    """Near ties are drawn by lot, so that no opening can be learnt."""
    jittered = worth * (1 + 0.02 * random.random(len(worth)))
    return int(np.where(evidence.untried, jittered, -1).argmax())


def admiral_shot(evidence: Evidence, chances: Floats, random: Generator) -> int:
    worth = heat(evidence, chances) + sweep_bonus(evidence, chances, random)
    return best_square(evidence, worth, random)


def captain_shot(evidence: Evidence, chances: Floats, random: Generator) -> int:
    """Finish a wounded ship; otherwise try some square of one colour where a ship still fits."""
    wounded = heat(evidence, chances * (evidence.unhit < evidence.berths.length))
    if wounded.max() > 0.15:
        return best_square(evidence, wounded, random)
    fits = heat(evidence, chances) > 0
    on_colour = (sweep_bonus(evidence, chances, random) > 0) | (random.random() < 0.3)
    return best_square(evidence, fits * (1 + on_colour), random)
