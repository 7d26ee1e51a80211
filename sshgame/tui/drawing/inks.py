"""An ink is a text style whose colours are named by their job. The theme says what they are."""

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True, slots=True, eq=False)
class Ink:
    """Made only by `ink`, so that equal inks are one object."""

    fg: str
    bg: str
    bold: bool
    underline: bool
    code: str
    """The character that stands for this ink in a row of a canvas."""

    def on(self, bg: str) -> "Ink":
        return _ink(self.fg, bg, self.bold, self.underline)


INKS: dict[str, Ink] = {}
"""Every ink made so far, by its code."""


def ink(fg: str, bg: str = "page", *, bold: bool = False, underline: bool = False) -> Ink:
    """Each colour is a name in the themes' palettes, or else `#rrggbb`."""
    return _ink(fg, bg, bold, underline)


@cache
def _ink(fg: str, bg: str, bold: bool, underline: bool) -> Ink:
    made = Ink(fg, bg, bold, underline, chr(len(INKS)))
    INKS[made.code] = made
    return made


TEXT = ink("text")
DIM = ink("dim")
STRONG = ink("strong", bold=True)
ACCENT = ink("accent", bold=True)
GOOD = ink("good", bold=True)
BAD = ink("bad", bold=True)
LINE = ink("line")
CURSOR = ink("dark", "cursor", bold=True)
CHOSEN = ink("dark", "chosen", bold=True)
