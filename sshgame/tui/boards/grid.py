"""Where a board lies on a canvas."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual.geometry import Region

from sshgame.games import Square
from sshgame.games.squares import all_squares
from sshgame.tui.boards.sprites import BROAD, LARGE, MEDIUM, SMALL, Scale, Tile, Tiles, sprite
from sshgame.tui.engine.canvas import Canvas, Line
from sshgame.tui.engine.inks import DIM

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
        area, (columns, rows), shapes = self.squares, self.scale, canvas.look.shapes
        canvas.line(Region(area.x, self.y, area.width, 1), 0, title)
        letters = (" " * ((columns - 1) // 2) + chr(ord("A") + x) for x in range(self.size))
        canvas.put(area.x, area.y - 1, "".join(letter.ljust(columns) for letter in letters), DIM)
        squares = all_squares(self.size)
        for row in range(self.size):
            y = area.y + self._line(row) * rows
            canvas.put(
                self.x, y + (1 if self.scale == BROAD else (rows - 1) // 2), f"{row + 1:2}", DIM
            )
            sprites = [
                sprite(tiles.get(square, _OPEN_SEA), self.scale, shapes, (x + row) % 2 == 0)
                for x, square in enumerate(squares[row * self.size : (row + 1) * self.size])
            ]
            for line, parts in enumerate(zip(*sprites, strict=True)):
                cells, inks = zip(*parts, strict=True)
                canvas.stamp(area.x, y + line, "".join(cells), "".join(inks))

    def draw_square(self, canvas: Canvas, square: Square, tile: Tile) -> None:
        column, row = square
        x = self.x + LABELS + column * self.scale.columns
        y = self.y + HEADINGS + self._line(row) * self.scale.rows
        lines = sprite(tile, self.scale, canvas.look.shapes, (column + row) % 2 == 0)
        # At this scale the cursor keeps to the lower row, and spares any frame above it.
        first = self.scale == BROAD and tile.frame == "cursor"
        for line in range(first, len(lines)):
            canvas.stamp(x, y + line, *lines[line])

    def on_click(self, canvas: Canvas, action: Callable[[Square], object]) -> None:
        columns, rows = self.scale
        canvas.hotspot(
            self.squares, lambda x, y: action(Square(x // columns, self._line(y // rows)))
        )
