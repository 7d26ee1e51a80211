"""The endgame: one ship cannot catch another, so the fleet takes away its room to flee."""

import numpy as np

from benchmarks.strength.flagship.first_admiral.bitboards import BIT, OURS, THEIRS, Bitboards
from benchmarks.strength.flagship.first_admiral.exchange_values import ExchangeValues
from benchmarks.strength.flagship.first_admiral.positions import Positions
from sshgame.ai.arrays import Floats

MOST_ENEMIES = 8
"""With more than this afloat, there are targets enough without a chase."""
FLIGHT_MOVES = 4
FEARED = 0.5
"""An enemy avoids those of ours that promise at least this share of the best attack on it."""
CONFINED_SHARE = 0.35
"""The share of that attack's worth promised by a ship with nowhere to go."""
HALF_FREE = 14
"""The promise is halved by this many squares, counted again for each move that reaches them."""


def confinement(positions: Positions, bitboards: Bitboards, exchanges: ExchangeValues) -> Floats:
    """The points that each position promises for how few squares their ships can flee to."""
    empty = positions.empty()
    pair = positions.pairs(exchanges)
    ours, theirs = BIT[positions.squares[OURS]], BIT[positions.squares[THEIRS]]
    worth = exchanges.attack.take(pair) * (ours != 0)[:, None]
    prize = worth.max(axis=0) * (theirs != 0)
    covered = bitboards.attacked_from(bitboards.spread(ours) & empty)
    unsafe = np.bitwise_or.reduce(covered[:, None] * (worth >= FEARED * prize), axis=0)
    safe, room = (empty | theirs) & ~unsafe, theirs
    squares = np.zeros(prize.shape)
    for _ in range(FLIGHT_MOVES):
        room = bitboards.spread(room) & safe
        squares += np.bitwise_count(room)
    promise: Floats = CONFINED_SHARE * (prize * HALF_FREE / (HALF_FREE + squares)).sum(axis=0)
    return promise
