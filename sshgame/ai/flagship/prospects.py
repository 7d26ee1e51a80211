"""Judging positions by the attacks that each side has, or is sailing towards."""

from functools import cache

import numpy as np

from sshgame.ai.arrays import Flags, Floats, Ints
from sshgame.ai.flagship.chart import BIT, FAR, OURS, SUNK, THEIRS, Chart
from sshgame.ai.flagship.positions import Positions
from sshgame.ai.flagship.stakes import Stakes

ROUTE_MOVES = 3
"""Routes this short are traced round the other ships. Longer ones are guessed."""
PER_MOVE = 0.74
"""What is left of an attack's promise for each further move that it needs."""
PULL, DREAD = 0.095, 0.075
"""The weights of the attacks that we, and they, are sailing towards."""


def prospects(positions: Positions, to_move: int, chart: Chart, stakes: Stakes) -> Floats:
    """The points that we may expect to gain from each position."""
    empty = positions.empty()
    we_can, we_near = _approaches(positions, OURS, empty, chart)
    they_can, they_near = _approaches(positions, THEIRS, empty, chart)
    pair = positions.pairs(stakes)

    threat = stakes.threat.take(pair)
    pull = stakes.lure.take(pair) * we_near
    # Every ship of ours should have a target, and every target a pursuer.
    outlook: Floats = PULL * (pull.max(axis=1).sum(axis=0) + pull.max(axis=0).sum(axis=0))
    outlook -= DREAD * (threat * they_near).max(axis=1).sum(axis=0)
    outlook += _harvest((stakes.attack.take(pair) * we_can).max(axis=0), to_move == OURS)
    outlook -= _harvest((threat * they_can).max(axis=1), to_move == THEIRS)
    return outlook


def _harvest(by_target: Floats, has_the_move: bool) -> Floats:
    """With the move, a side takes its best target. Without, that one escapes, but a fork tells."""
    best = by_target.max(axis=0)
    second = np.minimum(by_target.sum(axis=0) - best, best)
    harvest: Floats = 0.9 * best + 0.1 * second if has_the_move else 0.08 * best + 0.22 * second
    return harvest


def _approaches(positions: Positions, side: int, empty: Ints, chart: Chart) -> tuple[Flags, Floats]:
    """Whether `side` can attack at once, and how near it is, by our ship, theirs and position."""
    own, other = positions.squares[side], positions.squares[1 - side]
    own, other = (own[:, None], other[None]) if side == OURS else (own[None], other[:, None])
    posts = chart.posts[side][other]
    start = BIT[own]
    reached = chart.spread(start) & empty
    at_once = (reached & posts) != 0
    routes = at_once.astype(np.uint8)
    for _ in range(ROUTE_MOVES - 1):
        reached = chart.spread(reached) & (empty | start)
        routes += (reached & posts) != 0
    index = own * ((SUNK + 1) * (ROUTE_MOVES + 1)) + other * (ROUTE_MOVES + 1)
    index += routes
    return at_once, _nearness(chart, side).take(index)


@cache
def _nearness(chart: Chart, side: int) -> Floats:
    """By the attacker's square, the target's, and how many of the traced route lengths do."""
    distance = chart.distance[side]
    moves = np.empty((*distance.shape, ROUTE_MOVES + 1))
    moves[:] = ROUTE_MOVES + 1 - np.arange(ROUTE_MOVES + 1)
    moves[..., 0] = np.maximum(distance, ROUTE_MOVES + distance / 4) + 0.75
    nearness: Floats = (PER_MOVE ** (moves - 1) * (distance < FAR)[..., None]).astype(np.float32)
    return nearness
