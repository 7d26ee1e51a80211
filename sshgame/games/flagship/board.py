"""Flagship's ships and board: who beats whom, and where a ship may move and attack."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from sshgame.games.squares import Square, all_squares

SIZE = 8
QUIET_MOVES_TO_DRAW = 100
FLAGSHIP, SUBCHASER, SUBMARINE = 10, 2, 1


class Rank(NamedTuple):
    name: str
    number: int


RANKS = {
    FLAGSHIP: Rank("Flagship", 1),
    8: Rank("Battle Cruiser", 1),
    6: Rank("Battleship", 2),
    5: Rank("Cruiser", 2),
    4: Rank("Destroyer", 3),
    3: Rank("Torpedo Boat", 3),
    SUBCHASER: Rank("Subchaser", 4),
    SUBMARINE: Rank("Submarine", 4),
}
FLEET_VALUES = tuple(value for value, rank in RANKS.items() for _ in range(rank.number))
SIDE_NAMES = ("Red", "Blue")
HOME_SQUARES = (all_squares(SIZE)[: 3 * SIZE], all_squares(SIZE)[-3 * SIZE :])
FORWARD = (1, -1)
HOME_ROW = (0, SIZE - 1)


class Piece(NamedTuple):
    seat: int
    value: int | None
    """None in a view, where the viewer may not know it."""
    origin: Square
    """Where it was set up. Anyone who followed the moves knows this, so it names the piece."""
    announced: bool = False


Board = Mapping[Square, Piece]


@dataclass(frozen=True, slots=True)
class Move:
    start: Square
    end: Square
    attacks: bool = False
    target: Square | None = None
    """An attack may leave it out where there is only one."""

    def __str__(self) -> str:
        target = f" {self.target}" if self.target else ""
        return f"{'attack' if self.attacks else 'move'} {self.start} {self.end}{target}"


def rank_name(value: int) -> str:
    return f"{RANKS[value].name} {value}"


def beats(value: int, other: int) -> bool:
    """Whether a ship survives an attack with another, whichever of them began it."""
    if value == SUBMARINE:
        return other not in (SUBMARINE, SUBCHASER)
    if other == SUBMARINE:
        return value == SUBCHASER
    return value > other


@cache
def neighbours(square: Square, moves: str) -> tuple[Square, ...]:
    return tuple(
        square.shifted(across, down)
        for down in (-1, 0, 1)
        for across in (-1, 0, 1)
        if (across or down)
        and (moves == "any" or not (across and down))
        and square.shifted(across, down).within(SIZE)
    )


@cache
def reach(square: Square, seat: int) -> tuple[Square, ...]:
    """The squares on which a ship of `seat` could attack an enemy, having moved to `square`."""
    ahead = square.shifted(0, FORWARD[seat])
    return tuple(
        other
        for other in neighbours(square, "straight")
        if other == ahead or other.row == HOME_ROW[seat]
    )


def targets(board: Board, square: Square, seat: int) -> list[Square]:
    return [other for other in reach(square, seat) if other in board and board[other].seat != seat]


def moves_from(board: Board, start: Square, moves: str) -> Iterator[Move]:
    for end in neighbours(start, moves):
        if end not in board:
            yield Move(start, end)
            for target in targets(board, end, board[start].seat):
                yield Move(start, end, True, target)


def legal_moves(board: Board, seat: int, moves: str) -> Iterator[Move]:
    for start, piece in board.items():
        if piece.seat == seat:
            yield from moves_from(board, start, moves)
