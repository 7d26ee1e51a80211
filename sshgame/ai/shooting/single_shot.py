"""Aiming in Battleship."""

from functools import cache

import numpy as np
from numpy.random import Generator

from sshgame.ai.arrays import Flags, Floats
from sshgame.ai.shooting.evidence import Evidence
from sshgame.ai.shooting.placements import COLUMNS, ROWS
from sshgame.ai.shooting.posterior import heat

NEGLIGIBLE = 1e-4
CLEAR_LEAD = 0.15
"""The captain follows up old hits only while some square has this chance of extending them."""
LAPSES = 0.5
"""The share of its searching shots in which the captain forgets its pattern."""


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
    placements = evidence.placements
    unfound = chances * (evidence.unhit == placements.length)
    length = int(placements.length[unfound > NEGLIGIBLE].min(initial=placements.length.max()))
    sought = heat(evidence, unfound * (placements.length == length))
    lattices = _lattices(length)
    to_try = (lattices & (sought > NEGLIGIBLE)).sum(axis=1)
    bonus: Floats = sought * lattices[(to_try + random.random(len(to_try))).argmin()]
    return bonus


def _best_square(evidence: Evidence, worth: Floats, random: Generator) -> int:
    """Near ties are drawn by lot, so that no opening can be learnt."""
    jittered = worth * (1 + 0.02 * random.random(len(worth)))
    return int(np.where(evidence.untried, jittered, -1).argmax())


def admiral_shot(evidence: Evidence, chances: Floats, random: Generator) -> int:
    worth = heat(evidence, chances) + sweep_bonus(evidence, chances, random)
    return _best_square(evidence, worth, random)


def captain_shot(evidence: Evidence, chances: Floats, random: Generator) -> int:
    """Finish a wounded ship; otherwise try some square of the pattern where a ship still fits."""
    wounded = heat(evidence, chances * (evidence.unhit < evidence.placements.length))
    if wounded.max() > CLEAR_LEAD:
        return _best_square(evidence, wounded, random)
    fits = heat(evidence, chances) > 0
    on_pattern = (sweep_bonus(evidence, chances, random) > 0) | (random.random() < LAPSES)
    return _best_square(evidence, fits * (1 + on_pattern), random)
