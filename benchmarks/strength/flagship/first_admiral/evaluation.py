"""Judging positions by the attacks that each side has, or is moving towards."""

from functools import cache

import numpy as np

from benchmarks.strength.flagship.first_admiral.bitboards import (
    BIT,
    FAR,
    OURS,
    SUNK,
    THEIRS,
    Bitboards,
)
from benchmarks.strength.flagship.first_admiral.exchange_values import ExchangeValues
from benchmarks.strength.flagship.first_admiral.positions import Positions
from sshgame.ai.arrays import Flags, Floats, Ints

ROUTE_MOVES = 3
"""Routes this short are traced round the other ships. Longer ones are guessed."""
PER_MOVE = 0.74
"""What is left of an attack's promise for each further move that it needs."""
APPROACH_WEIGHT, THREAT_WEIGHT = 0.095, 0.075
"""The weights of the attacks that we, and they, are moving towards."""


def evaluate(
    positions: Positions, to_move: int, bitboards: Bitboards, exchanges: ExchangeValues
) -> Floats:
    """The points that we may expect to gain from each position."""
    empty = positions.empty()
    we_can, we_near = _approaches(positions, OURS, empty, bitboards)
    they_can, they_near = _approaches(positions, THEIRS, empty, bitboards)
    pair = positions.pairs(exchanges)

    threat = exchanges.threat.take(pair)
    pull = exchanges.attraction.take(pair) * we_near
    # Every ship of ours should have a target, and every target a pursuer.
    outlook: Floats = APPROACH_WEIGHT * (
        pull.max(axis=1).sum(axis=0) + pull.max(axis=0).sum(axis=0)
    )
    outlook -= THREAT_WEIGHT * (threat * they_near).max(axis=1).sum(axis=0)
    outlook += _immediate_gain((exchanges.attack.take(pair) * we_can).max(axis=0), to_move == OURS)
    outlook -= _immediate_gain((threat * they_can).max(axis=1), to_move == THEIRS)
    return outlook


def _immediate_gain(by_target: Floats, has_the_move: bool) -> Floats:
    """With the move, a side takes its best target. Without, that one escapes, but a fork tells."""
    best = by_target.max(axis=0)
    second = np.minimum(by_target.sum(axis=0) - best, best)
    gain: Floats = 0.9 * best + 0.1 * second if has_the_move else 0.08 * best + 0.22 * second
    return gain


def _approaches(
    positions: Positions, side: int, empty: Ints, bitboards: Bitboards
) -> tuple[Flags, Floats]:
    """Whether `side` can attack at once, and how near it is, by our ship, theirs and position."""
    own, other = positions.squares[side], positions.squares[1 - side]
    own, other = (own[:, None], other[None]) if side == OURS else (own[None], other[:, None])
    attack_squares = bitboards.attack_squares[side][other]
    start = BIT[own]
    reached = bitboards.spread(start) & empty
    at_once = (reached & attack_squares) != 0
    routes = at_once.astype(np.uint8)
    for _ in range(ROUTE_MOVES - 1):
        reached = bitboards.spread(reached) & (empty | start)
        routes += (reached & attack_squares) != 0
    index = own * ((SUNK + 1) * (ROUTE_MOVES + 1)) + other * (ROUTE_MOVES + 1)
    index += routes
    return at_once, _nearness(bitboards, side).take(index)


@cache
def _nearness(bitboards: Bitboards, side: int) -> Floats:
    """By the attacker's square, the target's, and how many of the traced route lengths do."""
    distance = bitboards.distance[side]
    moves = np.empty((*distance.shape, ROUTE_MOVES + 1))
    moves[:] = ROUTE_MOVES + 1 - np.arange(ROUTE_MOVES + 1)
    moves[..., 0] = np.maximum(distance, ROUTE_MOVES + distance / 4) + 0.75
    nearness: Floats = (PER_MOVE ** (moves - 1) * (distance < FAR)[..., None]).astype(np.float32)
    return nearness
