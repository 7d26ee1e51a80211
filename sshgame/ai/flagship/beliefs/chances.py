"""The chance of each rank for each hidden enemy ship."""

import math

import numpy as np

from sshgame.ai.arrays import Floats
from sshgame.ai.flagship.beliefs import belief_weights
from sshgame.ai.flagship.beliefs.clues import Act, Clues, Record
from sshgame.ai.flagship.bitboards import index_of
from sshgame.ai.flagship.ranks import BEATS, FLAGSHIP, FORCE, RANKS, afloat
from sshgame.games.flagship.view import FlagshipView

CERTAINTY = 3.0
"""The most that clues add to a rank's log odds, or take away. People bluff."""
BALANCING_ROUNDS = 15
STRENGTH = (0.0, -0.5, -0.6, -0.3, 0.3, 0.8, 1.2, 0.0)
"""By rank. Some players put their strong ships in front, and some behind."""

Chances = dict[int, list[float]]
"""For the square of each hidden enemy ship, its chance of each rank."""

# For each rank of ours, what is true of each rank of theirs: it wins, it wins a valuable ship,
# it is equal, or it is the Flagship, whose owner risks it less than its value would suggest.
_RELATIONS = np.array(
    [
        [
            [wins, wins * FORCE[ours] / 8, theirs == ours, theirs == FLAGSHIP]
            for theirs in RANKS
            for wins in [BEATS[theirs][ours] and theirs != FLAGSHIP]
        ]
        for ours in RANKS
    ],
    float,
)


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
    habits, acts, lean = features(clues)
    odds = habits @ np.array(belief_weights.HABITS)
    odds += np.einsum("sarf,af->sr", acts, np.array(belief_weights.ACTS))
    odds += lean * belief_weights.LEAN
    odds -= odds.mean(axis=1, keepdims=True)
    return _balanced(view, clues, odds.clip(-CERTAINTY, CERTAINTY))


def features(clues: Clues) -> tuple[Floats, Floats, Floats]:
    """Return what each table of `belief_weights` is multiplied by, with a row for each ship."""
    records = list(clues.hidden.values())
    habits = np.array([_habits(record) for record in records], float)
    counts = np.zeros((len(records), len(Act), len(RANKS)))
    for ship, record in enumerate(records):
        for (act, rank), count in record.acts.items():
            if rank is not None:
                counts[ship, act, rank] = _fading(count)
    acts = np.tensordot(counts, _RELATIONS, axes=1)
    seen = sum(STRENGTH[rank] * (depth - 1) for rank, depth in clues.announced)
    depths = [record.depth - 1 for record in records]
    lean = math.tanh(seen / 3) * np.outer(depths, STRENGTH)
    return habits.reshape(len(records), len(belief_weights.HABITS)), acts, lean


def _habits(record: Record) -> list[float]:
    return [
        record.depth == 0,
        record.depth == 2,
        _fading(record.moves),
        _fading(record.advance),
        _fading(record.acts.get((Act.THREATENED, None), 0)),
        _fading(record.acts.get((Act.HELD_FIRE, None), 0)),
        _fading(record.acts.get((Act.OFFERED, None), 0)),
    ]


def _fading(count: int) -> float:
    """Doing a thing again says less than doing it first."""
    return 2 * count / (count + 1)


def _balanced(view: FlagshipView, clues: Clues, odds: Floats) -> Chances:
    """Scale the odds until each ship is one ship, and each rank has the ships that are left."""
    assert view.seat is not None
    counts = np.array(afloat(view, 1 - view.seat, hidden=True))
    chances = np.exp(odds)
    for _ in range(BALANCING_ROUNDS):
        chances *= counts / (chances.sum(axis=0) + 1e-12)
        chances /= chances.sum(axis=1, keepdims=True)
    return dict(zip(clues.hidden, chances.tolist(), strict=True))
