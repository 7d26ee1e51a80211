"""Route planning: what a ship on each square can hope to attack, going round what is in its way."""

from functools import cache

import numpy as np

from sshgame.ai.arrays import Flags, Floats, Ints
from sshgame.ai.flagship.bitboards import OURS, SQUARES, Geometry, squares_in
from sshgame.ai.flagship.position import EMPTY, OUR_HIDDEN, THEIR_KNOWN, our_rank
from sshgame.ai.flagship.ranks import FLAGSHIP, RANKS
from sshgame.ai.flagship.situation import Situation
from sshgame.ai.flagship.threats import their_reserve

PER_MOVE = 0.8
"""What is left of an attack's promise for each further move that it needs."""
PAST_OWN_SHIP, PAST_DANGER = 0.89, 0.51
"""What is left of a route through a square that one of ours must leave, or that is unsafe."""
SHIELDED = 0.17
"""What is left of an attack on a ship that has another in front of it."""
UNDEFENDED = 0.39
"""The chance that a target has lost its defenders by the time that we arrive."""
LEAST_PRIZE = 0.41
BLUFF = 0.17
"""A hidden ship also closes on ships that must fear it, so that its moves do not give it away."""
LONGEST_ROUTE = 14


def route_promises(situation: Situation, our_kinds: list[int], unsafe: Flags) -> Floats:
    """Return the best prize, less for each move on the way to it, by kind (row) and square."""
    kinds, geometry = situation.kinds, situation.geometry
    promise = np.zeros((len(our_kinds), len(SQUARES) + 1))
    for target in squares_in(situation.position.theirs):
        prizes = np.array(_prizes(situation, our_kinds, target))[:, None]
        for arrival in geometry.attack_squares[OURS][target]:
            starts = [at for at in geometry.steps[arrival] if kinds[at] < THEIR_KNOWN]
            share = SHIELDED if kinds[arrival] >= THEIR_KNOWN else 1
            promise[:, starts] = np.maximum(promise[:, starts], share * prizes)

    board = np.frombuffer(kinds, np.uint8)
    passable = np.zeros_like(promise)
    passable[:, :-1] = np.select([board == EMPTY, board < THEIR_KNOWN], [1, PAST_OWN_SHIP], 0)
    passable[:, :-1] *= PER_MOVE * np.where(unsafe, PAST_DANGER, 1)
    steps = _padded_steps(geometry)
    for _ in range(LONGEST_ROUTE):
        onward = (promise * passable)[:, steps].max(axis=1)
        if (onward <= promise[:, :-1]).all():
            break
        np.maximum(promise[:, :-1], onward, out=promise[:, :-1])
    return promise[:, :-1]


def _prizes(situation: Situation, our_kinds: list[int], target: int) -> list[float]:
    """What each kind of ours would gain by attacking an enemy ship."""
    exchanges, enemy = situation.exchanges, situation.kinds[target]
    reserve = their_reserve(situation.kinds, situation.geometry.steps[target])
    fear = sum(exchanges.feared[rank] * situation.chances[enemy][rank] for rank in RANKS)
    prizes = []
    for kind in our_kinds:
        prize = 0.0
        if not situation.must_lose(kind, enemy):
            prize += UNDEFENDED * exchanges.attack(kind, enemy, (), ())
            prize += (1 - UNDEFENDED) * exchanges.attack(kind, enemy, (), reserve)
            prize += situation.attack_bonus - LEAST_PRIZE
        if kind >= OUR_HIDDEN and our_rank(kind) != FLAGSHIP:
            prize = max(prize, BLUFF * fear)
        prizes.append(max(0.0, prize))
    return prizes


@cache
def _padded_steps(geometry: Geometry) -> Ints:
    """A column of neighbours for each square, filled up with one square that is off the board."""
    steps = np.full((max(map(len, geometry.steps)), len(SQUARES)), len(SQUARES))
    for square, around in enumerate(geometry.steps):
        steps[: len(around), square] = around
    return steps
