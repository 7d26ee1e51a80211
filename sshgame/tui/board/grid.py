"""Where a board lies on a canvas."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from textual.geometry import Region

from sshgame.games import Square
from sshgame.games.squares import all_squares
from sshgame.tui.board.sprites import BROAD, LARGE, MEDIUM, SMALL, Scale, Tile, Tiles, sprite
from sshgame.tui.drawing import DIM, Canvas, Line

LABELS = 3
"""The columns that row numbers take."""
HEADINGS = 2
"""The rows that the title and the column letters take."""
_OPEN_SEA = Tile()


def grid_size(size: int, scale: Scale) -> tuple[int, int]:
    return LABELS + size * scale.columns, HEADINGS + size * scale.rows


def largest_scale(
    size: int, width: int, height: int, scales: Sequence[Scale] = (LARGE, MEDIUM, SMALL)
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
def _rows(size: int) -> list[tuple[str, Sequence[Square]]]:
    squares = all_squares(size)
    return [(f"{row + 1:2}", squares[row * size : (row + 1) * size]) for row in range(size)]


@lru_cache(maxsize=2048)
def _row_picture(
    tiles: tuple[Tile | None, ...], scale: Scale, shapes: bool, parity: int
) -> list[tuple[str, str]]:
    sprites = [
        sprite(tile or _OPEN_SEA, scale, shapes, x % 2 == parity) for x, tile in enumerate(tiles)
    ]
    return [
        ("".join([each[y][0] for each in sprites]), "".join([each[y][1] for each in sprites]))
        for y in range(scale.rows)
    ]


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
        left, top, rows = area.x, area.y, scale.rows
        canvas.line(Region(left, self.y, area.width, 1), 0, title)
        canvas.put(left, top - 1, _column_letters(self.size, scale.columns), DIM)
        label_line = 1 if scale == BROAD else (rows - 1) // 2
        for row, (label, squares) in enumerate(_rows(self.size)):
            y = top + self._line(row) * rows
            canvas.stamp(self.x, y + label_line, label, DIM.code * len(label))
            for cells, inks in _row_picture(tuple(map(tiles.get, squares)), scale, shapes, row % 2):
                canvas.stamp(left, y, cells, inks)
                y += 1

    def draw_square(self, canvas: Canvas, square: Square, tile: Tile) -> None:
        column, row = square
        x = self.x + LABELS + column * self.scale.columns
        y = self.y + HEADINGS + self._line(row) * self.scale.rows
        lines = sprite(tile, self.scale, canvas.shapes, (column + row) % 2 == 0)
        # At this scale the cursor keeps to the lower row, and spares any frame above it.
        first = self.scale == BROAD and tile.frame == "cursor"
        for line in range(first, len(lines)):
            canvas.stamp(x, y + line, *lines[line])

    def on_click(self, canvas: Canvas, action: Callable[[Square], object]) -> None:
        columns, rows = self.scale
        canvas.hotspot(
            self.squares, lambda x, y: action(Square(x // columns, self._line(y // rows)))
        )
