"""Squares and their names."""

import re
from functools import cache
from typing import NamedTuple

from sshgame.games.base import Malformed, quoted

_NAME = re.compile(r"([A-Za-z])([0-9]{1,3})")


class Square(NamedTuple):
    """Both count from zero: B7 is Square(1, 6)."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{chr(ord('A') + self.column)}{self.row + 1}"

    def shifted(self, columns: int, rows: int) -> "Square":
        return Square(self.column + columns, self.row + rows)

    def within(self, size: int) -> bool:
        return 0 <= self.column < size and 0 <= self.row < size


@cache
def all_squares(size: int) -> tuple[Square, ...]:
    """In reading order, so a square's index is `row * size + column`."""
    return tuple(Square(column, row) for row in range(size) for column in range(size))


def parse_square(text: str, size: int) -> Square:
    """Return the square with this name, such as B7, on a board of `size`. Raises Malformed."""
    name = _NAME.fullmatch(text.strip())
    if name is None:
        raise Malformed(f"{quoted(text)} is not a square. Write a letter and a number, such as B7.")
    square = Square(ord(name[1].upper()) - ord("A"), int(name[2]) - 1)
    if not square.within(size):
        last = Square(size - 1, size - 1)
        raise Malformed(f"{name[0].upper()} is off the board, which runs from A1 to {last}.")
    return all_squares(size)[square.row * size + square.column]
