"""The board as tables and bitboards, turned so that the thinker is always Red.

A square is its index in reading order. `SUNK` is the square of a ship that has been removed.
"""

from functools import cache

import numpy as np

from sshgame.ai.arrays import Ints
from sshgame.games import Square
from sshgame.games.flagship.board import SIZE, neighbours, reach
from sshgame.games.squares import all_squares

OURS, THEIRS = SIDES = (0, 1)
SUNK = SIZE * SIZE
FAR = 30

_SQUARES = all_squares(SIZE)
_NOT_FIRST_COLUMN = np.uint64(0xFEFEFEFEFEFEFEFE)
_NOT_LAST_COLUMN = np.uint64(0x7F7F7F7F7F7F7F7F)
_HOME_ROW = np.uint64(0xFF)

BIT: Ints = np.array([*(1 << square for square in range(SUNK)), 0], np.uint64)


def index_of(square: Square, seat: int) -> int:
    return (SIZE - 1 - square.row if seat else square.row) * SIZE + square.column


def square_at(index: int, seat: int) -> Square:
    return _SQUARES[index_of(_SQUARES[index], seat)]


def _beside(boards: Ints) -> Ints:
    shifted: Ints = (boards << 1) & _NOT_FIRST_COLUMN | (boards >> 1) & _NOT_LAST_COLUMN
    return shifted


class Bitboards:
    def __init__(self, moves: str) -> None:
        self._diagonals = moves == "any"
        self.steps: Ints = np.full((SUNK + 1, 8), SUNK)
        """The squares next to each square, padded with `SUNK`."""
        self.attack_squares: Ints = np.zeros((len(SIDES), SUNK + 1), np.uint64)
        """For an attacking side and a target's square, the squares to attack it from."""
        self.distance: Ints = np.full((len(SIDES), SUNK + 1, SUNK + 1), FAR)
        """Moves on an empty board for a side's ship to attack a target, by their squares."""
        for origin, square in enumerate(_SQUARES):
            around = [index_of(other, OURS) for other in neighbours(square, moves)]
            self.steps[origin, : len(around)] = around
            away = np.abs(np.array(_SQUARES) - square)
            to_origin = away.max(axis=1) if self._diagonals else away.sum(axis=1)
            to_origin[origin] = 2  # An attack needs a move: out and back.
            for side in SIDES:
                for target in (index_of(other, OURS) for other in reach(square, side)):
                    self.attack_squares[side, target] |= BIT[origin]
                    known = self.distance[side, :SUNK, target]
                    np.minimum(known, to_origin, out=known)

    def spread(self, boards: Ints) -> Ints:
        """Bitboards grown by one move."""
        across = boards | _beside(boards)
        upright = across if self._diagonals else boards
        grown: Ints = across | upright << SIZE | upright >> SIZE
        return grown

    @staticmethod
    def attacked_from(attack_squares: Ints) -> Ints:
        """The squares that our ships could attack on arriving at these, as bitboards."""
        attacked: Ints = (
            attack_squares << SIZE | (_beside(attack_squares) | attack_squares >> SIZE) & _HOME_ROW
        )
        return attacked


@cache
def bitboards_for(moves: str) -> Bitboards:
    return Bitboards(moves)
