"""What ships and their secrecy are worth, from a model of who wins with which ships left.

The model gives the log odds of winning. `benchmarks.strength.flagship.fit_material` fits it.
"""

import json
import math
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sshgame.ai.arrays import Floats
from sshgame.ai.flagship.ranks import BEATS, FLAGSHIP, RANKS, SUBCHASER, SUBMARINE, afloat
from sshgame.games.flagship.view import FlagshipView

POINTS = 25
"""For each unit of log odds. At the start, a hidden Destroyer is then worth about four."""
MODEL_FILE = Path(__file__).with_name("material.json")

_MODEL = np.array(json.loads(MODEL_FILE.read_bytes()))
_BEATS = np.array(BEATS, float)
_LOWER, _HIGHER = np.triu_indices(len(RANKS), 1)

Fleets = tuple[tuple[int, ...], ...]
"""By rank: our ships, those of them that are hidden, their ships, and those that are hidden."""


class Material(NamedTuple):
    """In points. Lists are by rank, and a ship's worth is what is left once it is announced."""

    lead: float
    our_worth: list[float]
    our_secrecy: list[float]
    their_worth: list[float]
    their_secrecy: list[float]

    @property
    def chance(self) -> float:
        """Of winning, with a half for a draw."""
        return 1 / (1 + math.exp(-self.lead / POINTS))


def fleets_of(view: FlagshipView) -> Fleets:
    assert view.seat is not None
    return tuple(
        tuple(afloat(view, seat, hidden=hidden))
        for seat in (view.seat, 1 - view.seat)
        for hidden in (False, True)
    )


@lru_cache(maxsize=256)
def material_of(fleets: Fleets, trust: float) -> Material:
    """`trust` is the share of what the model gives to secrecy that is not the ship's own worth."""
    now = np.array([fleets], float)
    one_fewer = now - np.eye(now.size).reshape(-1, *now.shape[1:])
    one_fewer[:, ::2] = one_fewer[:, ::2].clip(0)
    lead = POINTS * (features(now) @ _MODEL).item()
    changes = (POINTS * features(one_fewer) @ _MODEL - lead).reshape(now.shape[1:])
    worths = (changes * [[-1], [-1], [1], [1]]).clip(0)
    worths[::2] += (1 - trust) * worths[1::2]
    worths[1::2] *= trust
    return Material(lead, *worths.tolist())


def features(fleets: Floats) -> Floats:
    """Return a row for each of many `Fleets`. Swapping the sides changes only its sign."""
    ours, our_hidden, theirs, their_hidden = fleets.swapaxes(0, 1)
    ships = np.maximum((ours + theirs).sum(axis=1, keepdims=True), 1)
    lead = _side(ours, our_hidden, theirs, ships) - _side(theirs, their_hidden, ours, ships)
    # The same lead counts for more as the board empties.
    scaled: Floats = lead * np.sqrt(46 / (ships + 6))
    return scaled


def _side(own: Floats, hidden: Floats, other: Floats, ships: Floats) -> Floats:
    stronger = other @ _BEATS
    has_submarine = own[:, SUBMARINE] > 0
    return np.column_stack(
        [
            own,
            hidden * ships / 40,
            (own / (1 + stronger)).sum(axis=1),
            (own * (stronger == 0)).any(axis=1),
            has_submarine,
            has_submarine * other[:, FLAGSHIP],
            (own[:, SUBCHASER] > 0) & (other[:, SUBMARINE] > 0),
            2 * own[:, _LOWER] * other[:, _HIGHER] / ships,
        ]
    )
