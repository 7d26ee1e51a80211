"""The chance of each rank for each hidden enemy ship."""

import numpy as np

from sshgame.ai.arrays import Floats
from sshgame.ai.flagship.beliefs.clues import Clues
from sshgame.ai.flagship.beliefs.features import features
from sshgame.ai.flagship.beliefs.network import fitted_network
from sshgame.ai.flagship.bitboards import index_of
from sshgame.ai.flagship.ranks import afloat
from sshgame.games.flagship.view import FlagshipView

CERTAINTY = 3.0
"""The most that clues add to a rank's log odds, or take away. People bluff."""
BALANCING_ROUNDS = 15

Chances = dict[int, list[float]]
"""For the square of each hidden enemy ship, its chance of each rank."""


def counted_chances(view: FlagshipView) -> Chances:
    """Return the chances from the ships that are left, and nothing else."""
    assert view.seat is not None
    counts = afloat(view, 1 - view.seat, hidden=True)
    return {
        index_of(square, view.seat): [count / sum(counts) for count in counts]
        for square, piece in view.board.items()
        if piece.seat != view.seat and not piece.announced
    }


def read_chances(view: FlagshipView, clues: Clues) -> Chances:
    """Return the chances from the ships that are left, where each started and what it has done."""
    if not clues.hidden:
        return {}
    odds = fitted_network().log_odds(features(view, clues))
    odds -= odds.mean(axis=1, keepdims=True)
    return _balanced(view, clues, odds.clip(-CERTAINTY, CERTAINTY))


def _balanced(view: FlagshipView, clues: Clues, odds: Floats) -> Chances:
    """Scale the odds until each ship is one ship, and each rank has the ships that are left."""
    assert view.seat is not None
    counts = np.array(afloat(view, 1 - view.seat, hidden=True))
    chances = np.exp(odds, dtype=float)
    for _ in range(BALANCING_ROUNDS):
        chances *= counts / (chances.sum(axis=0) + 1e-12)
        chances /= chances.sum(axis=1, keepdims=True)
    return dict(zip(clues.hidden, chances.tolist(), strict=True))
