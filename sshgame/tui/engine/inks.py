"""Inks name colours by their job. Each client's palette decides what they look like."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple


class Colour(NamedTuple):
    """One colour, picked separately for each depth: rounding would merge sea and ship."""

    rgb: str
    of_256: int
    of_16: int
    reverses: bool = False
    """As a background without colour, it is shown as reverse video."""


COLOURS = {
    "page": Colour("0a1220", 233, 0),
    "panel": Colour("16233a", 235, 0),
    "bar": Colour("1b3050", 17, 4),
    "line": Colour("33507a", 240, 4),
    "text": Colour("dce6f2", 253, 7),
    "bright": Colour("ffffff", 231, 15),
    "dim": Colour("8fa3bf", 248, 7),
    "dark": Colour("000000", 16, 0),
    "gold": Colour("ffd75f", 221, 11),
    "sky": Colour("87d7ff", 117, 14),
    "flame": Colour("ff9f5a", 215, 11),
    "cursor": Colour("ffd75f", 221, 3, reverses=True),
    "chosen": Colour("87d7ff", 117, 6, reverses=True),
    "sea": Colour("10406f", 25, 4),
    "swell": Colour("14497c", 25, 4),
    "ripple": Colour("8fbde8", 117, 14),
    "wave": Colour("4583bd", 75, 6),
    "foam": Colour("e6f4ff", 195, 15),
    "spent": Colour("0c2645", 17, 0),
    "shot": Colour("44516b", 239, 0),
    "lit": Colour("2472b3", 61, 5),
    "hull": Colour("a9b8c9", 250, 7, reverses=True),
    "deck": Colour("cfdae6", 253, 7, reverses=True),
    "keel": Colour("8394a9", 246, 7, reverses=True),
    "fire": Colour("c9381a", 160, 1, reverses=True),
    "blaze": Colour("ff8c3a", 208, 3, reverses=True),
    "wreck": Colour("2b1f27", 52, 0),
    "red": Colour("c2461d", 160, 1),
    "blue": Colour("87d7ff", 117, 6, reverses=True),
    "heat0": Colour("102c54", 17, 4),
    "heat1": Colour("3d3f86", 54, 4),
    "heat2": Colour("7a3f8c", 90, 5),
    "heat3": Colour("b8425e", 161, 1),
    "heat4": Colour("f08a45", 209, 3, reverses=True),
    "heat5": Colour("ffdf8a", 222, 7, reverses=True),
    "dusk0": Colour("0d1834", 17, 4),
    "dusk1": Colour("131e45", 17, 4),
    "dusk2": Colour("1c2556", 17, 4),
    "dusk3": Colour("2a2c66", 17, 4),
    "dusk4": Colour("3d3273", 54, 4),
    "dusk5": Colour("54387b", 54, 4),
    "dusk6": Colour("703e7e", 90, 5),
    "dusk7": Colour("90457c", 90, 5),
    "dusk8": Colour("b34f74", 125, 5),
    "dusk9": Colour("d25f68", 167, 1),
    "dusk10": Colour("eb785c", 203, 1),
    "dusk11": Colour("fa9a55", 209, 1),
    "sun": Colour("ffe3a0", 222, 11),
    "tide": Colour("2f74b5", 25, 4),
}


@dataclass(frozen=True, slots=True, eq=False)
class Ink:
    """Made only by `ink`, so that equal inks are one object."""

    fg: str
    bg: str
    bold: bool
    code: str
    """The character that stands for this ink in a row of a canvas."""

    def on(self, bg: str) -> "Ink":
        return _ink(self.fg, bg, self.bold)


INKS: dict[str, Ink] = {}


def ink(fg: str, bg: str = "page", *, bold: bool = False) -> Ink:
    return _ink(fg, bg, bold)


@cache
def _ink(fg: str, bg: str, bold: bool) -> Ink:
    if unknown := {fg, bg} - COLOURS.keys():
        raise ValueError(f"No such colour: {unknown.pop()}")
    made = Ink(fg, bg, bold, chr(len(INKS)))
    INKS[made.code] = made
    return made


TEXT = ink("text")
DIM = ink("dim")
STRONG = ink("bright", bold=True)
ACCENT = ink("gold", bold=True)
GOOD = ink("sky", bold=True)
BAD = ink("flame", bold=True)
LINE = ink("line")
CURSOR = ink("dark", "cursor", bold=True)
CHOSEN = ink("dark", "chosen", bold=True)
