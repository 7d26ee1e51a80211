"""Every placement of every ship of a fleet, as arrays. A square is its index in reading order."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

import numpy as np

from sshgame.ai.arrays import Flags, Floats, Ints
from sshgame.games import Square
from sshgame.games.shooting.fleets import SIZE, Fleet, Layout, all_placements
from sshgame.games.squares import all_squares

SQUARES = all_squares(SIZE)
ROWS, COLUMNS = np.divmod(np.arange(len(SQUARES)), SIZE)
_EDGES = np.isin((ROWS, COLUMNS), (0, SIZE - 1))
RIM, CORNERS = _EDGES.any(axis=0), _EDGES.all(axis=0)
RINGS = np.min((ROWS, COLUMNS, SIZE - 1 - ROWS, SIZE - 1 - COLUMNS), axis=0)
"""How far each square is from the rim."""
_WITHIN_A_STEP = abs(ROWS[:, None] - ROWS) + abs(COLUMNS[:, None] - COLUMNS) <= 1
_MEETING = np.maximum(abs(ROWS[:, None] - ROWS), abs(COLUMNS[:, None] - COLUMNS)) <= 1


def indices(squares: Iterable[Square]) -> list[int]:
    return [square.row * SIZE + square.column for square in squares]


def touching_pairs(layout: Layout) -> int:
    """Return how many pairs of ships lie side by side, or end to side. Corners do not count."""
    pairs = combinations(map(indices, layout), 2)
    return sum(bool(_WITHIN_A_STEP[one][:, other].any()) for one, other in pairs)


def _in_words(flags: Flags) -> Ints:
    return np.pad(flags.astype(np.uint8), ((0, 0), (0, -len(flags) % 8))).view(np.uint64)


class Placements:
    """Placements are numbered ship by ship, in the fleet's order."""

    def __init__(self, fleet: Fleet) -> None:
        self.fleet = fleet
        self.squares = [placement for ship in fleet for placement in all_placements(ship.length)]
        counts = [len(all_placements(ship.length)) for ship in fleet]
        self.ship: Ints = np.repeat(np.arange(len(fleet)), counts)
        self.firsts: Ints = np.cumsum([0, *counts[:-1]])
        """The number of each ship's first placement."""
        self.of_ship: Flags = np.arange(len(fleet))[:, None] == self.ship
        """Whether a ship (row) is that of a placement (column)."""
        self.length: Ints = np.array([len(placement) for placement in self.squares], np.int8)
        self.cover: Floats = np.zeros((len(self.squares), len(SQUARES)), np.float32)
        """1 where a placement (row) lies on a square (column)."""
        for number, placement in enumerate(self.squares):
            self.cover[number, indices(placement)] = 1
        self.through: Ints = np.ascontiguousarray(self.cover.T, np.int8)
        """The same by square, to look up the placements through one."""
        self.on_rim: Flags = self.cover @ RIM > 0
        same_ship = self.ship[:, None] == self.ship
        self.apart: Ints = _in_words((self.cover @ self.cover.T == 0) | same_ship)
        """A byte of 1 where two placements put no two ships on one square; eight bytes a word."""
        surroundings = self.cover @ _WITHIN_A_STEP.astype(np.float32)
        self.spaced: Ints = _in_words((surroundings @ self.cover.T == 0) | same_ship)
        """The same, where they do not lie side by side either."""
        reach = self.cover @ _MEETING.astype(np.float32)
        self.isolated: Ints = _in_words((reach @ self.cover.T == 0) | same_ship)
        """The same, where they do not even meet at a corner."""
        self.beside: Flags = np.ascontiguousarray(((reach > 0) & (self.cover == 0)).T)
        """Whether a square (row) meets a placement (column) without being part of it."""

    def per_ship(self, weights: Floats) -> Floats:
        """Scale weights so that each ship's placements sum to 1."""
        scaled: Floats = weights / np.add.reduceat(weights, self.firsts)[self.ship]
        return scaled


@cache
def placements_of(fleet: Fleet) -> Placements:
    return Placements(fleet)
