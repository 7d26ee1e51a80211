"""The escape codes that select an ink, for one theme at one colour depth."""

from functools import cache

from rich.color import Color, ColorSystem
from rich.color_triplet import ColorTriplet
from rich.terminal_theme import TerminalTheme

from sshgame.tui.drawing.inks import INKS, Ink
from sshgame.tui.themes import Colour, Palette

_BLACK, _WHITE = Colour("000000", 16, 0), Colour("ffffff", 231, 15)
_CUBE_LEVELS = ("00", "5f", "87", "af", "d7", "ff")
_OFF = ("22", "24", "27")
_LEAST_BRIGHTNESS_GAP = 0.3
# How xterm draws the 16 colours.
_XTERM = TerminalTheme(
    (0, 0, 0),
    (229, 229, 229),
    [
        (0, 0, 0),
        (205, 0, 0),
        (0, 205, 0),
        (205, 205, 0),
        (0, 0, 238),
        (205, 0, 205),
        (0, 205, 205),
        (229, 229, 229),
    ],
    [
        (127, 127, 127),
        (255, 0, 0),
        (0, 255, 0),
        (255, 255, 0),
        (92, 92, 255),
        (255, 0, 255),
        (0, 255, 255),
        (255, 255, 255),
    ],
).ansi_colors


def _brightness(rgb: ColorTriplet | bytes) -> float:
    red, green, blue = rgb
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def _colour(palette: Palette, name: str) -> Colour:
    """The palette's, or for a value that a stock widget has mixed, the nearest at each depth."""
    if not name.startswith("#"):
        return palette.colours[name]
    rgb = bytes.fromhex(name[1:])
    page = _brightness(bytes.fromhex(palette.colours["page"].rgb))
    grey = 232 + int(_brightness(rgb) * 24)
    rounded = Color.parse(name).downgrade(ColorSystem.EIGHT_BIT).number or 16
    return Colour(
        rgb.hex(),
        # The 256 have many dark greys, and hardly a dark colour.
        of_256=grey if max(rgb) < 0x80 else rounded,
        of_16=_XTERM.match((rgb[0], rgb[1], rgb[2])),
        reverses=abs(_brightness(rgb) - page) > _LEAST_BRIGHTNESS_GAP,
    )


def _legible_in_16(fg: Colour, bg: Colour) -> Colour:
    """Rounding to 16 colours can bring text and its background together."""
    behind = _brightness(_XTERM[bg.of_16])
    if fg.rgb == bg.rgb or abs(_brightness(_XTERM[fg.of_16]) - behind) >= _LEAST_BRIGHTNESS_GAP:
        return fg
    return _BLACK if behind > 0.5 else _WHITE


def _is_in_the_cube(colour: Colour) -> bool:
    levels = (_CUBE_LEVELS[(colour.of_256 - 16) // step % 6] for step in (36, 6, 1))
    return colour.of_256 < 232 and colour.rgb == "".join(levels)


def _select(colour: Colour, depth: str, base: int) -> str:
    """`base` is 30 for the text's colour, and 40 for the background."""
    # A colour that the 256 have exactly is sent in their shorter form.
    if depth == "truecolor" and not _is_in_the_cube(colour):
        return f"{base + 8};2;" + ";".join(map(str, bytes.fromhex(colour.rgb)))
    if depth != "16":
        return f"{base + 8};5;{colour.of_256}"
    return str(base + colour.of_16 % 8 + 60 * (colour.of_16 // 8))


@cache
def _parameters(palette: Palette, depth: str, ink: Ink) -> tuple[str, ...]:
    fg, bg = _colour(palette, ink.fg), _colour(palette, ink.bg)
    if depth == "16" and "#" in ink.fg + ink.bg:
        fg = _legible_in_16(fg, bg)
    # Bold black is grey on many terminals, and unreadable on a light square.
    weight = "1" if ink.bold and not (depth == "16" and fg.of_16 < 7) else "22"
    underline = "4" if ink.underline else "24"
    if depth == "none":
        return weight, underline, "7" if bg.reverses else "27"
    return weight, underline, _select(fg, depth, 30), _select(bg, depth, 40)


@cache
def change_ink(palette: Palette, depth: str, old: str | None, new: str) -> str:
    """The shortest escape code from one ink to another, each given by its `code`."""
    wanted = _parameters(palette, depth, INKS[new])
    held = None if old is None else _parameters(palette, depth, INKS[old])
    if held is None or (depth == "none" and held != wanted):
        # A VT100 can switch attributes off only all at once.
        parts = ["0", *(part for part in wanted if part not in _OFF)]
    else:
        parts = [part for part, had in zip(wanted, held, strict=True) if part != had]
    return f"\x1b[{';'.join(parts)}m" if parts else ""
