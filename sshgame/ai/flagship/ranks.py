"""Ranks, and what ships are worth in points. A rank is a value's index in `VALUES`."""

from collections import Counter

from sshgame.games.flagship import board
from sshgame.games.flagship.board import FLEET_VALUES, beats
from sshgame.games.flagship.view import FlagshipView

VALUES = tuple(sorted(board.RANKS))
RANK = {value: rank for rank, value in enumerate(VALUES)}
RANKS = range(len(VALUES))
FLAGSHIP, SUBCHASER, SUBMARINE = RANK[board.FLAGSHIP], RANK[board.SUBCHASER], RANK[board.SUBMARINE]
BEATS = tuple(tuple(beats(value, other) for other in VALUES) for value in VALUES)

FORCE = (8, 4, 2, 3, 4, 5, 7, 10)
"""By rank: the plain points that a review shows."""
_BASE_WORTH = (10.6, 1.1, 2.6, 3.0, 3.7, 4.9, 8.6, 7.0)


def ends_match(rank: int, other: int) -> bool:
    return {rank, other} == {FLAGSHIP, SUBMARINE}


def afloat(view: FlagshipView, seat: int, *, hidden: bool = False) -> list[int]:
    """How many ships of each rank a seat has, or has still unannounced."""
    counts = Counter(FLEET_VALUES)
    counts.subtract(view.losses[seat])
    if hidden:
        ships = view.board.values()
        counts.subtract(ship.value or 0 for ship in ships if ship.seat == seat and ship.announced)
    return [counts[value] for value in VALUES]


def worth(own: list[int], other: list[int]) -> list[float]:
    """Each rank's worth to a side, given how many of each rank both have left."""
    points = list(_BASE_WORTH)
    points[SUBCHASER] += 7 * min(2, other[SUBMARINE] / max(1, own[SUBCHASER])) ** 0.7
    if other[FLAGSHIP]:
        # Only a Submarine can take a Flagship, so the last ones are dear.
        points[SUBMARINE] += 12 / max(1, own[SUBMARINE]) ** 1.5 - 1
    for rank in RANKS:
        # A ship that few can beat rules the endgame.
        stronger = sum(other[enemy] for enemy in RANKS if BEATS[enemy][rank])
        points[rank] += 6 / (1 + stronger)
    # A Flagship is a burden while they have Submarines, and then a sure draw for the weaker side.
    points[FLAGSHIP] -= 2.4 * other[SUBMARINE]
    deficit = sum((other[rank] - own[rank]) * points[rank] for rank in RANKS)
    if not other[SUBMARINE] and deficit > 4:
        points[FLAGSHIP] += 10
    return points
