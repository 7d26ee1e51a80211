"""The endgame: one ship cannot catch another, so the fleet takes away its quarry's sea room."""

import numpy as np

from sshgame.ai.arrays import Floats
from sshgame.ai.flagship.chart import BIT, OURS, THEIRS, Chart
from sshgame.ai.flagship.positions import Positions
from sshgame.ai.flagship.stakes import Stakes

MOST_ENEMIES = 8
"""With more than this afloat, there are targets enough without a chase."""
FLIGHT_MOVES = 4
FEARED = 0.5
"""A quarry avoids those of our ships that promise at least this share of the best attack on it."""
NET = 0.35
"""The share of that attack's worth promised by a quarry with nowhere to go."""
HALF_FREE = 14
"""The promise is halved by this many squares, counted again for each move that reaches them."""


def nets(positions: Positions, chart: Chart, stakes: Stakes) -> Floats:
    """The points that each position promises for how few squares their ships can flee to."""
    empty = positions.empty()
    pair = positions.pairs(stakes)
    ours, theirs = BIT[positions.squares[OURS]], BIT[positions.squares[THEIRS]]
    worth = stakes.attack.take(pair) * (ours != 0)[:, None]
    prize = worth.max(axis=0) * (theirs != 0)
    covered = chart.attacked_from(chart.spread(ours) & empty)
    unsafe = np.bitwise_or.reduce(covered[:, None] * (worth >= FEARED * prize), axis=0)
    safe, room = (empty | theirs) & ~unsafe, theirs
    squares = np.zeros(prize.shape)
    for _ in range(FLIGHT_MOVES):
        room = chart.spread(room) & safe
        squares += np.bitwise_count(room)
    promise: Floats = NET * (prize * HALF_FREE / (HALF_FREE + squares)).sum(axis=0)
    return promise
