"""Between a canvas's rows and the strips of Textual's Line API.

Styles here only name inks. Textual never turns them into escape codes, so its caches cannot
carry one client's colour depth to another.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from sshgame.tui.engine.canvas import Canvas
from sshgame.tui.engine.cells import TAIL, to_cells
from sshgame.tui.engine.inks import COLOURS, INKS
from sshgame.tui.engine.painter import SAME_INK

_CODES: dict[int, str] = {}


@cache
def _style(code: str) -> Style:
    ink = INKS[code]
    fg, bg = (f"#{COLOURS[name].rgb}" for name in (ink.fg, ink.bg))
    style = Style(color=fg, bgcolor=bg, bold=ink.bold)
    _CODES[id(style)] = code
    return style


class _Row(Strip):
    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        # Textual would cache a whole row inside itself, and only a full collection frees a cycle.
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


@lru_cache(maxsize=256)
def strip_of(row: str, inks: str) -> Strip:
    """Most rows are the same for every player, so apps share them."""
    segments = [
        Segment(row[run.start() : run.end()].replace(TAIL, ""), _style(run[1]))
        for run in SAME_INK.finditer(inks)
    ]
    return _Row(segments, len(row))


def copy_strips(lines: Iterable[Iterable[Strip]], canvas: Canvas) -> None:
    for y, strips in enumerate(lines):
        runs = [(to_cells(text), style) for strip in strips for text, style, _ in strip]
        inks = "".join(_CODES[id(style)] * len(cells) for cells, style in runs)
        canvas.stamp(0, y, "".join(cells for cells, _ in runs), inks)
