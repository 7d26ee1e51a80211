"""A cursor that moves by arrows, by hjkl, or by typing a square's name."""

from sshgame.games import Square

STEPS = {
    "left": (-1, 0),
    "down": (0, 1),
    "up": (0, -1),
    "right": (1, 0),
    "h": (-1, 0),
    "j": (0, 1),
    "k": (0, -1),
    "l": (1, 0),
}
_DIGITS = frozenset("0123456789")


class Cursor:
    """`h` and `j` step at once. If a digit follows, they named a column after all."""

    __slots__ = ("_column", "flipped", "size", "square")

    def __init__(self, size: int, square: Square, *, flipped: bool = False) -> None:
        self.size, self.square, self.flipped = size, square, flipped
        self._column: int | None = None

    def press(self, key: str) -> bool:
        """Whether the key was the cursor's."""
        column, row = self.square
        named = ord(key.lower()[0]) - ord("a") if len(key) == 1 else -1
        typed, self._column = self._column, named if 0 <= named < self.size else None
        if key in STEPS:
            across, down = STEPS[key]
            column, row = column + across, row + (-down if self.flipped else down)
        elif self._column is not None:
            column = self._column
        elif key in _DIGITS:
            column = column if typed is None else typed
            row = (int(key) or 10) - 1
            if row >= self.size:
                row = self.square.row
        else:
            return False
        last = self.size - 1
        self.square = Square(max(min(column, last), 0), max(min(row, last), 0))
        return True
