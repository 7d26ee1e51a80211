"""A rank is a value's index in `VALUES`."""

from collections import Counter

from sshgame.games.flagship import board
from sshgame.games.flagship.board import FLEET_VALUES, beats
from sshgame.games.flagship.view import FlagshipView

VALUES = tuple(sorted(board.RANKS))
RANK = {value: rank for rank, value in enumerate(VALUES)}
RANKS = range(len(VALUES))
FLAGSHIP, SUBCHASER, SUBMARINE = RANK[board.FLAGSHIP], RANK[board.SUBCHASER], RANK[board.SUBMARINE]
BEATS = tuple(tuple(beats(value, other) for other in VALUES) for value in VALUES)
SUNK_BY = tuple(tuple(other for other in RANKS if not BEATS[other][rank]) for rank in RANKS)

FORCE = (8, 4, 2, 3, 4, 5, 7, 10)
"""By rank: the plain points that a review shows."""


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
