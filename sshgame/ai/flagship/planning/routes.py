"""Route planning: what a ship on each square can hope to attack, going round what is in its way."""

from functools import cache

import numpy as np

from sshgame.ai.arrays import Flags, Floats, Ints
from sshgame.ai.flagship.bitboards import OURS, SQUARES, Geometry, squares_in
from sshgame.ai.flagship.position import EMPTY, OUR_HIDDEN, THEIR_KNOWN, our_rank
from sshgame.ai.flagship.ranks import FLAGSHIP, RANKS
from sshgame.ai.flagship.situation import Situation
from sshgame.ai.flagship.threats import their_reserve

LONGEST_ROUTE = 14


def route_promises(situation: Situation, our_kinds: list[int], unsafe: Flags) -> Floats:
    """Return the best prize, less for each move on the way to it, by kind (row) and square."""
    kinds, geometry, weights = situation.kinds, situation.geometry, situation.weights
    promise = np.zeros((len(our_kinds), len(SQUARES) + 1))
    for target in squares_in(situation.position.theirs):
        prizes = np.array(_prizes(situation, our_kinds, target))[:, None]
        for arrival in geometry.attack_squares[OURS][target]:
            starts = [at for at in geometry.steps[arrival] if kinds[at] < THEIR_KNOWN]
            share = weights.shielded if kinds[arrival] >= THEIR_KNOWN else 1
            promise[:, starts] = np.maximum(promise[:, starts], share * prizes)

    board = np.frombuffer(kinds, np.uint8)
    passable = np.zeros_like(promise)
    passable[:, :-1] = np.select(
        [board == EMPTY, board < THEIR_KNOWN], [1, weights.past_own_ship], 0
    )
    passable[:, :-1] *= weights.per_move * np.where(unsafe, weights.past_danger, 1)
    steps = _padded_steps(geometry)
    for _ in range(LONGEST_ROUTE):
        onward = (promise * passable)[:, steps].max(axis=1)
        if (onward <= promise[:, :-1]).all():
            break
        np.maximum(promise[:, :-1], onward, out=promise[:, :-1])
    return promise[:, :-1]


def _prizes(situation: Situation, our_kinds: list[int], target: int) -> list[float]:
    """What each kind of ours would gain by attacking an enemy ship."""
    exchanges, weights, enemy = situation.exchanges, situation.weights, situation.kinds[target]
    reserve = their_reserve(situation.kinds, situation.geometry.steps[target])
    fear = sum(exchanges.feared[rank] * situation.chances[enemy][rank] for rank in RANKS)
    prizes = []
    for kind in our_kinds:
        prize = 0.0
        if not situation.must_lose(kind, enemy):
            prize += weights.undefended * exchanges.attack(kind, enemy, (), ())
            prize += (1 - weights.undefended) * exchanges.attack(kind, enemy, (), reserve)
            prize += situation.attack_bonus - weights.least_prize
        if kind >= OUR_HIDDEN and our_rank(kind) != FLAGSHIP:
            prize = max(prize, weights.bluff * fear)
        prizes.append(max(0.0, prize))
    return prizes


@cache
def _padded_steps(geometry: Geometry) -> Ints:
    """A column of neighbours for each square, filled up with one square that is off the board."""
    steps = np.full((max(map(len, geometry.steps)), len(SQUARES)), len(SQUARES))
    for square, around in enumerate(geometry.steps):
        steps[: len(around), square] = around
    return steps
