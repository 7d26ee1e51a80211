"""A position as three integers, cheap to copy and to use as a key.

A ship is known to the search by its kind, which fits a byte. Ours have a kind for each rank,
announced or not. Theirs have one for each announced rank, and then one for each set of chances.
"""

from collections.abc import Iterable
from typing import NamedTuple

from sshgame.ai.flagship.bitboards import SQUARES
from sshgame.ai.flagship.ranks import RANKS

EMPTY = 0
OUR_KNOWN = 1
OUR_HIDDEN = OUR_KNOWN + len(RANKS)
THEIR_KNOWN = OUR_HIDDEN + len(RANKS)
THEIR_HIDDEN = THEIR_KNOWN + len(RANKS)


def our_rank(kind: int) -> int:
    return kind - (OUR_KNOWN if kind < OUR_HIDDEN else OUR_HIDDEN)


def cell_mask(squares: Iterable[int]) -> int:
    """Return what keeps only these squares of `Position.cells`."""
    return sum(0xFF << 8 * square for square in set(squares))


class Step(NamedTuple):
    """A move, in the thinker's squares."""

    start: int
    end: int
    target: int | None = None


class Position(NamedTuple):
    cells: int
    """A byte for each square, with the kind of ship on it."""
    ours: int
    theirs: int
    """A bitboard of each side's ships."""

    def kinds(self) -> bytes:
        """Return the kind on each square."""
        return self.cells.to_bytes(len(SQUARES), "little")

    def moved(self, start: int, end: int) -> "Position":
        cells, ours, theirs = self
        kind = cells >> 8 * start & 0xFF
        cells ^= kind << 8 * start | kind << 8 * end
        if kind < THEIR_KNOWN:
            return Position(cells, ours ^ (1 << start | 1 << end), theirs)
        return Position(cells, ours, theirs ^ (1 << start | 1 << end))

    def replaced(self, square: int, kind: int) -> "Position":
        """Return the position with another kind, or `EMPTY`, on a square."""
        cells = self.cells & ~(0xFF << 8 * square) | kind << 8 * square
        ours, theirs = self.ours & ~(1 << square), self.theirs & ~(1 << square)
        if kind >= THEIR_KNOWN:
            theirs |= 1 << square
        elif kind != EMPTY:
            ours |= 1 << square
        return Position(cells, ours, theirs)
