"""A cursor that moves by arrows, by hjkl, or by typing a square's name."""

from enum import Enum, auto

from sshgame.games import Square

ARROWS = {"left": (-1, 0), "down": (0, 1), "up": (0, -1), "right": (1, 0)}
STEPS = {**ARROWS, "h": (-1, 0), "j": (0, 1), "k": (0, -1), "l": (1, 0)}
_DIGITS = frozenset("0123456789")


class _LastKey(Enum):
    OTHER = auto()
    COLUMN = auto()
    STEP_LETTER = auto()
    """One of hjkl. `h` and `j` name a column after all, if a digit follows."""
    DIGIT = auto()
    ONE = auto()
    """A 1, which a 0 makes 10."""


class Cursor:
    """Doubts its own square when the keys may have meant another: see `doubtful`."""

    __slots__ = ("_column", "_last", "doubtful", "flipped", "size", "square")

    def __init__(self, size: int, square: Square, *, flipped: bool = False) -> None:
        self.size, self.square, self.flipped = size, square, flipped
        self.doubtful = False
        """Half of a square's name was lost to another keyboard layout or to Num Lock, or the keys
        were not a name at all. A whole name, an arrow or a click removes the doubt."""
        self._last = _LastKey.OTHER
        self._column: int | None = None

    def move_to(self, square: Square) -> None:
        self.square, self.doubtful = square, False
        self.end_name()

    @property
    def awaits_row(self) -> bool:
        """A column's letter has just been typed, so a digit would finish a square's name."""
        return self._column is not None

    def end_name(self) -> None:
        """Some other key has come between."""
        self._last, self._column = _LastKey.OTHER, None

    def press(self, key: str) -> bool:
        """Return whether the key, a character or an arrow's name, was the cursor's."""
        if key in ARROWS:
            # Without Num Lock, the keypad's B8 arrives as B and Up.
            self.doubtful = self._last is _LastKey.COLUMN
            self._step(key)
            self.end_name()
        elif key in _DIGITS:
            self._name_row(key)
        elif len(key) == 1 and key.isascii() and key.isalpha():
            return self._press_letter(key)
        else:
            return False
        return True

    def _press_letter(self, key: str) -> bool:
        letter = key.lower()
        named = ord(letter) - ord("a")
        column = named if named < self.size else None
        if key in STEPS or (letter in STEPS and column is None):
            self._step(letter)
            self._last = _LastKey.STEP_LETTER
        elif column is not None:
            # With Caps Lock on, H and J may have been meant as steps.
            self.doubtful |= self._last is _LastKey.COLUMN or letter in STEPS
            self.square = self.square._replace(column=column)
            self._last = _LastKey.COLUMN
        else:
            return False
        self._column = column
        return True

    def _name_row(self, digit: str) -> None:
        row = (int(digit) or 10) - 1
        ten = self._last is _LastKey.ONE and digit == "0"
        if row >= self.size:
            self.doubtful = True
        elif self._column is not None:
            self.square, self.doubtful = Square(self._column, row), False
        else:
            self.square = self.square._replace(row=row)
            self.doubtful |= self._last is not _LastKey.OTHER and not ten
        self._last, self._column = _LastKey.ONE if digit == "1" else _LastKey.DIGIT, None

    def _step(self, key: str) -> None:
        across, down = STEPS[key]
        moved = self.square.shifted(across, -down if self.flipped else down)
        if moved.within(self.size):
            self.square = moved
