"""Between a canvas's rows and the strips of Textual's Line API.

Textual never turns a style into escape codes here, so its caches cannot carry one client's colour
depth to another.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from sshgame.tui.drawing import Canvas, ink
from sshgame.tui.drawing.cells import Cells, cut, join, text_of, to_cells
from sshgame.tui.drawing.inks import INKS, TEXT
from sshgame.tui.host.output.painter import SAME_INK
from sshgame.tui.themes import Palette


class _DrawnStrip(Strip):
    """A row of a canvas. Where the compositor leaves it whole, it is copied back as it is."""

    __slots__ = ("cells", "inks", "palette")

    def __init__(self, palette: Palette, cells: Cells, inks: str) -> None:
        segments = [
            Segment(text_of(cells[run.start() : run.end()]), _style(palette, run[1]))
            for run in SAME_INK.finditer(inks)
        ]
        super().__init__(segments, len(cells))
        self.palette, self.cells, self.inks = palette, cells, inks

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """Textual's would put the strip in its own cache, which is a reference cycle."""
        spans = pairwise([0, *(end for end in cuts if end <= len(self.cells))])
        return [strip_of(self.palette, cut(self.cells, *at), self.inks[slice(*at)]) for at in spans]


@cache
def _style(palette: Palette, code: str) -> Style:
    drawn = INKS[code]
    fg, bg = (palette.css_values.get(name, name) for name in (drawn.fg, drawn.bg))
    return Style(color=fg, bgcolor=bg, bold=drawn.bold, underline=drawn.underline)


@lru_cache(maxsize=512)
def strip_of(palette: Palette, cells: Cells, inks: str) -> Strip:
    """Most rows are the same for every player, so apps share them."""
    return _DrawnStrip(palette, cells, inks)


def _name(palette: Palette, colour: Color | None, default: str) -> str:
    if colour is None or colour.is_default:
        return default
    value = colour.get_truecolor().hex
    return palette.names_by_value.get(value, value)


@lru_cache(maxsize=4096)
def _ink_code(
    palette: Palette, fg: Color | None, bg: Color | None, bold: bool, line: bool, reverse: bool
) -> str:
    front, back = _name(palette, fg, TEXT.fg), _name(palette, bg, TEXT.bg)
    if reverse:
        front, back = back, front
    return ink(front, back, bold=bold, underline=line).code


def _code_of(palette: Palette, style: Style | None) -> str:
    if style is None:
        return TEXT.code
    marks = bool(style.bold), bool(style.underline), bool(style.reverse)
    return _ink_code(palette, style.color, style.bgcolor, *marks)


def copy_strips(frame: Canvas, x: int, y: int, strips: Iterable[Strip], palette: Palette) -> None:
    """Put strips side by side on a row of the frame."""
    cells: list[Cells] = []
    inks: list[str] = []
    for strip in strips:
        if isinstance(strip, _DrawnStrip):
            cells.append(strip.cells)
            inks.append(strip.inks)
            continue
        for text, style, control in strip:
            if text and not control:
                cells.append(to_cells(text))
                inks.append(_code_of(palette, style) * len(cells[-1]))
    frame.stamp(x, y, join(*cells), "".join(inks))
