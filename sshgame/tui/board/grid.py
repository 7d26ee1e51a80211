"""Where a board lies on a canvas."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from textual.geometry import Region

from sshgame.games import Square
from sshgame.games.squares import all_squares
from sshgame.tui.board.sprites import (
    Stamp,
    crossing,
    level_line,
    reaches_lines,
    sprite,
    upright_line,
)
from sshgame.tui.board.tile import OPEN_SEA, STANDARD_SCALES, Scale, Tile, Tiles
from sshgame.tui.drawing import DIM, Canvas, Line, centred

LABELS = 3
"""The columns that row numbers take."""
HEADINGS = 2
"""The rows that the title and the column letters take."""
_LABEL_INKS = DIM.code * LABELS

Row = tuple[Tile | None, ...]


def grid_size(size: int, scale: Scale) -> tuple[int, int]:
    return (
        LABELS + size * scale.columns + scale.ruled_columns,
        HEADINGS + size * scale.rows + scale.ruled_rows,
    )


def largest_scale(
    size: int, width: int, height: int, scales: Sequence[Scale] = STANDARD_SCALES
) -> Scale:
    """The first scale at which one board fits, or else the last."""
    for scale in scales:
        across, down = grid_size(size, scale)
        if across <= width and down <= height:
            break
    return scale


@cache
def _column_letters(size: int, scale: Scale) -> str:
    indent = " " * (scale.ruled_columns + (scale.width - 1) // 2)
    return "".join((indent + chr(ord("A") + x)).ljust(scale.columns) for x in range(size))


@cache
def _rows(size: int, flipped: bool) -> Sequence[tuple[int, Sequence[Square]]]:
    """Each row's number and squares, from the top of the screen down."""
    squares = all_squares(size)
    rows = [(row + 1, squares[row * size : (row + 1) * size]) for row in range(size)]
    return rows[::-1] if flipped else rows


def _with_margins(row: Row) -> list[Tile]:
    return [tile or OPEN_SEA for tile in (None, *row, None)]


def _joined(label: str, stamps: Sequence[Stamp]) -> Stamp:
    cells, inks = zip(*stamps, strict=True)
    return label.ljust(LABELS) + "".join(cells), _LABEL_INKS + "".join(inks)


@lru_cache(maxsize=2048)
def _squares_picture(number: int, row: Row, scale: Scale, shapes: bool) -> tuple[list[Stamp], Row]:
    """Return one row of squares with its number, and those of its tiles that reach the lines."""
    parts = []
    for left, tile in pairwise(_with_margins(row)):
        if scale.ruled_columns:
            parts.append(upright_line(left, tile, scale, shapes))
        parts.append(sprite(tile, scale, shapes))
    picture = [
        _joined(f"{number:2}" if y == scale.text_row else "", stamps)
        for y, stamps in enumerate(zip(*parts[:-1], strict=True))
    ]
    return picture, tuple(t if t and reaches_lines(t, scale, shapes) else None for t in row)


@lru_cache(maxsize=2048)
def _line_picture(above: Row, below: Row, scale: Scale, shapes: bool) -> Stamp:
    """The line between two rows of squares. At the board's edge, one of them is empty."""
    first, middle, last = "├┼┤" if above and below else "╰┴╯" if above else "╭┬╮"
    size = len(above or below)
    upper, lower = (_with_margins(row or (None,) * size) for row in (above, below))
    parts = []
    for x, line in enumerate(first + middle * (size - 1) + last):
        parts.append(crossing((*upper[x : x + 2], *lower[x : x + 2]), line, scale, shapes))
        parts.append(level_line(upper[x + 1], lower[x + 1], scale, shapes))
    return _joined("", parts[:-1])


@dataclass(frozen=True, slots=True)
class Grid:
    """`x` and `y` are the top left of the labels and title. Flipped, row 1 is at the bottom."""

    x: int
    y: int
    size: int
    scale: Scale
    flipped: bool = False

    @property
    def squares(self) -> Region:
        width, height = grid_size(self.size, self.scale)
        return Region(self.x + LABELS, self.y + HEADINGS, width - LABELS, height - HEADINGS)

    def _line(self, row: int) -> int:
        return self.size - 1 - row if self.flipped else row

    def corner_of(self, square: Square) -> tuple[int, int]:
        """Return the top left cell inside a square's lines."""
        columns, rows, ruled_columns, ruled_rows = self.scale
        return (
            self.x + LABELS + ruled_columns + square.column * columns,
            self.y + HEADINGS + ruled_rows + self._line(square.row) * rows,
        )

    def square_at(self, x: int, y: int) -> Square | None:
        """A line between squares counts as the square after it."""
        area = self.squares
        if not area.contains(x, y):
            return None
        column = min((x - area.x) // self.scale.columns, self.size - 1)
        return Square(column, self._line(min((y - area.y) // self.scale.rows, self.size - 1)))

    def draw(self, canvas: Canvas, tiles: Tiles, title: Line = "") -> None:
        """Squares without a tile are open sea."""
        area, scale, shapes = self.squares, self.scale, canvas.shapes
        canvas.line(Region(area.x, self.y, area.width, 1), 0, title)
        canvas.put(area.x, area.y - 1, _column_letters(self.size, scale), DIM)
        lines: list[Stamp] = []
        above: Row = ()
        for number, squares in _rows(self.size, self.flipped):
            picture, row = _squares_picture(number, tuple(map(tiles.get, squares)), scale, shapes)
            if scale.ruled_rows:
                lines.append(_line_picture(above, row, scale, shapes))
            lines += picture
            above = row
        if scale.ruled_rows:
            lines.append(_line_picture(above, (), scale, shapes))
        for y, (cells, inks) in enumerate(lines, area.y):
            canvas.stamp(self.x, y, cells, inks)

    def draw_square(self, canvas: Canvas, square: Square, tile: Tile) -> None:
        """The lines around it stay as they are, so this is for a change of frame or text."""
        x, top = self.corner_of(square)
        for y, (cells, inks) in enumerate(sprite(tile, self.scale, canvas.shapes), top):
            canvas.stamp(x, y, cells, inks)

    def on_click(self, canvas: Canvas, action: Callable[[Square], object]) -> None:
        area = self.squares

        def clicked(x: int, y: int) -> None:
            if square := self.square_at(area.x + x, area.y + y):
                action(square)

        canvas.hotspot(area, clicked)


def fitted_grid(
    area: Region, size: int, scales: Sequence[Scale] = STANDARD_SCALES, *, flipped: bool = False
) -> Grid:
    """Return the largest board that fits, in the middle of an area."""
    scale = largest_scale(size, *area.size, scales)
    return Grid(*centred(area, *grid_size(size, scale)).offset, size, scale, flipped)
