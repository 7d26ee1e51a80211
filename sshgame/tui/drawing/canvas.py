"""A grid of cells that a widget draws on."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Literal

from textual.geometry import Region

from sshgame.tui.drawing.cells import Cells, cut, fit, join, text_of, to_cells, width_of, wrap
from sshgame.tui.drawing.inks import LINE, TEXT, Ink

Span = tuple[str, Ink]
Line = str | Sequence[Span]
Align = Literal["left", "center", "right"]


def spans_of(line: Line, ink: Ink = TEXT) -> Sequence[Span]:
    return ((line, ink),) if isinstance(line, str) else line


def line_width(line: Line) -> int:
    if isinstance(line, str):
        return width_of(line)
    return width_of("".join([text for text, _ in line]))


def wrap_line(line: Line, width: int) -> list[Sequence[Span]]:
    """Wrap a line of several inks."""
    spans = spans_of(line)
    if line_width(spans) <= width:
        return [spans]
    spans = [(text_of(to_cells(text)), ink) for text, ink in spans]
    whole = "".join(text for text, _ in spans)
    inks = [ink for text, ink in spans for _ in text]
    rows: list[Sequence[Span]] = []
    at = 0
    for part in wrap(whole, width):
        at = whole.index(part, at)
        runs = groupby(zip(part, inks[at:], strict=False), itemgetter(1))
        rows.append([("".join(character for character, _ in run), ink) for ink, run in runs])
        at += len(part)
    return rows


@lru_cache(maxsize=2048)
def _lay_out(
    spans: tuple[Span, ...], width: int, align: Align, on: str | None
) -> tuple[int, Cells, str]:
    """A line's indent, cells and ink codes. Most lines are the same on many screens."""
    spare = 0 if align == "left" else max(width - line_width(spans), 0)
    indent = spare // 2 if align == "center" else spare
    cells: Cells = ""
    inks = ""
    for text, ink in spans:
        part = to_cells(fit(text, width - indent - len(cells)))
        cells = join(cells, part)
        inks += (ink.on(on) if on else ink).code * len(part)
    return indent, cells, inks


class Canvas:
    """Each row is two strings, of characters and of ink codes: small, and quick to compare.

    Whatever falls outside is clipped, and all text is only ever text.
    """

    __slots__ = ("height", "hotspots", "inks", "rows", "shapes", "touched", "width")

    def __init__(self, width: int, height: int, shapes: bool = True) -> None:
        self.width, self.height = width, height
        self.shapes = shapes
        """Whether block characters in colour will come out. If not, letters must tell it all."""
        self.rows: list[Cells] = [" " * width] * height
        self.inks = [TEXT.code * width] * height
        self.touched: set[int] = set()
        """The rows drawn on since they were last sent on."""
        self.hotspots: list[tuple[Region, Callable[[int, int], object]]] = []

    @property
    def region(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def copy(self) -> "Canvas":
        copy = Canvas(self.width, self.height, self.shapes)
        copy.rows, copy.inks = self.rows.copy(), self.inks.copy()
        return copy

    def stamp(self, x: int, y: int, cells: Cells, inks: str) -> None:
        """Copy ready-made cells, with an ink code for each."""
        end = x + len(cells)
        if x < 0 or end > self.width:
            first, last = max(-x, 0), max(self.width - x, 0)
            cells, inks, x = cut(cells, first, last), inks[first:last], max(x, 0)
            end = x + len(cells)
        if not cells or not 0 <= y < self.height:
            return
        self.touched.add(y)
        row, old = self.rows[y], self.inks[y]
        if isinstance(row, str) and isinstance(cells, str):
            self.rows[y] = row[:x] + cells + row[end:]
        else:
            self.rows[y] = join(cut(row, 0, x), cells, cut(row, end, self.width))
        self.inks[y] = old[:x] + inks + old[end:]

    def put(self, x: int, y: int, text: str, ink: Ink = TEXT) -> int:
        """Write text, and return the column after it."""
        cells = to_cells(text)
        self.stamp(x, y, cells, ink.code * len(cells))
        return x + len(cells)

    def line(
        self,
        area: Region,
        row: int,
        line: Line,
        ink: Ink = TEXT,
        *,
        align: Align = "left",
        on: str | None = None,
    ) -> int:
        """Write one row of an area, shortened to fit, and return the column after it."""
        indent, cells, inks = _lay_out(tuple(spans_of(line, ink)), area.width, align, on)
        x = area.x + indent
        if not 0 <= row < area.height:
            return x
        self.stamp(x, area.y + row, cells, inks)
        return x + len(cells)

    def paragraph(
        self, area: Region, row: int, text: str, ink: Ink = TEXT, *, align: Align = "left"
    ) -> int:
        """Write wrapped text, and return the row after it."""
        for part in wrap(text, area.width):
            self.line(area, row, part, ink, align=align)
            row += 1
        return row

    def fill(self, area: Region, bg: str) -> None:
        cells, inks = " " * area.width, TEXT.on(bg).code * area.width
        for y in range(area.y, area.bottom):
            self.stamp(area.x, y, cells, inks)

    def box(self, area: Region, title: Line = "", bg: str = "page") -> Region:
        """Clear an area and frame it. Returns the inside, with a margin left and right."""
        edge, across = LINE.on(bg), "─" * (area.width - 2)
        self.put(area.x, area.y, f"╭{across}╮", edge)
        for y in range(area.y + 1, area.bottom - 1):
            self.put(area.x, y, f"│{' ' * len(across)}│", edge)
        self.put(area.x, area.bottom - 1, f"╰{across}╯", edge)
        if title:
            spaced = [(" ", TEXT), *spans_of(title), (" ", TEXT)]
            self.line(Region(area.x + 2, area.y, area.width - 4, 1), 0, spaced, on=bg)
        return Region(area.x + 2, area.y + 1, area.width - 4, area.height - 2)

    def hotspot(self, area: Region, action: Callable[[int, int], object]) -> None:
        """A click in the area calls `action` with its column and row there. The latest wins."""
        self.hotspots.append((area, action))

    def click(self, x: int, y: int) -> None:
        for area, action in reversed(self.hotspots):
            if area.contains(x, y):
                action(x - area.x, y - area.y)
                return


def centred(area: Region, width: int, height: int) -> Region:
    """A region in the middle of an area, no larger than it."""
    width, height = min(width, area.width), min(height, area.height)
    x, y = area.x + (area.width - width) // 2, area.y + (area.height - height) // 2
    return Region(x, y, width, height)
