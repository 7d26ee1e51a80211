"""The board's geometry, turned so that the thinker is always Red.

A square is its index in reading order, and a bitboard is an integer with a bit for each square.
"""

from functools import cache

from sshgame.games import Square
from sshgame.games.flagship.board import SIZE, neighbours, reach
from sshgame.games.squares import all_squares

OURS, THEIRS = SIDES = (0, 1)
SQUARES = range(SIZE * SIZE)
EVERYWHERE = (1 << len(SQUARES)) - 1

_NAMES = all_squares(SIZE)
_NOT_FIRST_COLUMN = 0xFEFEFEFEFEFEFEFE
_NOT_LAST_COLUMN = 0x7F7F7F7F7F7F7F7F
_FIRST_ROW = 0xFF
_LAST_ROW = 0xFF << SIZE * (SIZE - 1)


def index_of(square: Square, seat: int) -> int:
    return (SIZE - 1 - square.row if seat else square.row) * SIZE + square.column


def square_at(index: int, seat: int) -> Square:
    return _NAMES[index_of(_NAMES[index], seat)]


def squares_in(bitboard: int) -> list[int]:
    squares = []
    while bitboard:
        square = bitboard.bit_length() - 1
        squares.append(square)
        bitboard ^= 1 << square
    return squares


def attacked_from(arrivals: int, side: int) -> int:
    """The squares that a side's ships could attack on arriving at these."""
    beside = arrivals << 1 & _NOT_FIRST_COLUMN | arrivals >> 1 & _NOT_LAST_COLUMN
    if side == OURS:
        return arrivals << SIZE & EVERYWHERE | (beside | arrivals >> SIZE) & _FIRST_ROW
    return arrivals >> SIZE | (beside | arrivals << SIZE) & _LAST_ROW


class Geometry:
    """Tables by square, for one value of the option `moves`."""

    def __init__(self, moves: str) -> None:
        self.diagonals = moves == "any"
        self.steps = [
            [index_of(other, OURS) for other in neighbours(name, moves)] for name in _NAMES
        ]
        """The squares one move away."""
        self.attack_squares: list[list[list[int]]] = [[[] for _ in SQUARES] for _ in SIDES]
        """For an attacking side and a target's square, the squares to attack it from."""
        for side in SIDES:
            for square, name in enumerate(_NAMES):
                for target in reach(name, side):
                    self.attack_squares[side][index_of(target, OURS)].append(square)
        self.exchange_zones = [
            [
                self.spread(sum(1 << square for square in (target, *arrivals)))
                for target, arrivals in enumerate(by_target)
            ]
            for by_target in self.attack_squares
        ]
        """By attacking side and target: a bitboard of the squares that take part in the fight."""
        self.distance = [
            [[self._distance(start, ends) for start in SQUARES] for ends in by_target]
            for by_target in self.attack_squares
        ]
        """Moves to attack on an empty board, by side, the target's square and the attacker's."""

    def spread(self, bitboard: int) -> int:
        """Return the bitboard grown by one move."""
        across = bitboard | bitboard << 1 & _NOT_FIRST_COLUMN | bitboard >> 1 & _NOT_LAST_COLUMN
        upright = across if self.diagonals else bitboard
        return across | upright << SIZE & EVERYWHERE | upright >> SIZE

    def _distance(self, start: int, ends: list[int]) -> int:
        lengths = []
        for end in ends:
            down, across = abs(start // SIZE - end // SIZE), abs(start % SIZE - end % SIZE)
            length = max(down, across) if self.diagonals else down + across
            lengths.append(length or 2)  # An attack needs a move: out and back.
        return min(lengths)


@cache
def geometry_for(moves: str) -> Geometry:
    return Geometry(moves)
