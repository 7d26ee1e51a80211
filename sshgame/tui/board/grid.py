"""Where a board lies on a canvas."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from textual.geometry import Region

from sshgame.games import Square
from sshgame.games.squares import all_squares
from sshgame.tui.board.sprites import sprite
from sshgame.tui.board.tile import STANDARD_SCALES, Scale, Tile, Tiles
from sshgame.tui.drawing import DIM, Canvas, Line

LABELS = 3
"""The columns that row numbers take."""
HEADINGS = 2
"""The rows that the title and the column letters take."""
_OPEN_SEA = Tile()
_LABEL_INKS = DIM.code * LABELS


def grid_size(size: int, scale: Scale) -> tuple[int, int]:
    return LABELS + size * scale.columns, HEADINGS + size * scale.rows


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
def _column_letters(size: int, columns: int) -> str:
    indent = " " * ((columns - 1) // 2)
    return "".join((indent + chr(ord("A") + x)).ljust(columns) for x in range(size))


@cache
def _labels(size: int, scale: Scale) -> list[list[str]]:
    """For each row of squares, what stands to the left of each of its lines."""
    labels = []
    for number in range(1, size + 1):
        lines = [" " * LABELS] * scale.rows
        lines[scale.text_row] = f"{number:2}".ljust(LABELS)
        labels.append(lines)
    return labels


@cache
def _rows(size: int) -> list[Sequence[Square]]:
    squares = all_squares(size)
    return [squares[row * size : (row + 1) * size] for row in range(size)]


@lru_cache(maxsize=2048)
def _row_picture(
    tiles: tuple[Tile | None, ...], scale: Scale, shapes: bool, parity: int
) -> list[tuple[str, str]]:
    """The characters and ink codes of each line of one row of squares."""
    sprites = [
        sprite(tile or _OPEN_SEA, scale, shapes, x % 2 == parity) for x, tile in enumerate(tiles)
    ]
    lines = []
    for side_by_side in zip(*sprites, strict=True):
        cells, inks = zip(*side_by_side, strict=True)
        lines.append(("".join(cells), "".join(inks)))
    return lines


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
        columns, rows = self.scale
        return Region(self.x + LABELS, self.y + HEADINGS, self.size * columns, self.size * rows)

    def _line(self, row: int) -> int:
        return self.size - 1 - row if self.flipped else row

    def draw(self, canvas: Canvas, tiles: Tiles, title: Line = "") -> None:
        """Squares without a tile are open sea."""
        area, scale, shapes = self.squares, self.scale, canvas.shapes
        left, top = area.x, area.y
        canvas.line(Region(left, self.y, area.width, 1), 0, title)
        canvas.put(left, top - 1, _column_letters(self.size, scale.columns), DIM)
        labels = _labels(self.size, scale)
        for row, squares in enumerate(_rows(self.size)):
            y = top + self._line(row) * scale.rows
            picture = _row_picture(tuple(map(tiles.get, squares)), scale, shapes, row % 2)
            for label, (cells, inks) in zip(labels[row], picture, strict=True):
                canvas.stamp(self.x, y, label + cells, _LABEL_INKS + inks)
                y += 1

    def draw_square(self, canvas: Canvas, square: Square, tile: Tile) -> None:
        column, row = square
        x = self.x + LABELS + column * self.scale.columns
        y = self.y + HEADINGS + self._line(row) * self.scale.rows
        lines = sprite(tile, self.scale, canvas.shapes, (column + row) % 2 == 0)
        for line, (cells, inks) in enumerate(lines):
            canvas.stamp(x, y + line, cells, inks)

    def on_click(self, canvas: Canvas, action: Callable[[Square], object]) -> None:
        columns, rows = self.scale
        canvas.hotspot(
            self.squares, lambda x, y: action(Square(x // columns, self._line(y // rows)))
        )
