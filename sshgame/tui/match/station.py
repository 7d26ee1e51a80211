"""The part of a match screen that knows one game, in one phase."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from sshgame.games import Square, View
from sshgame.tui.boards import Grid, Tile, Tiles
from sshgame.tui.kit import CURSOR, Canvas, Hints, Line, Region
from sshgame.tui.match.cursor import Cursor

if TYPE_CHECKING:
    from sshgame.tui.match.page import MatchPage

ViewT = TypeVar("ViewT", bound=View)
TWO_COLUMNS = 72
"""From this width on, there is room for something beside the board."""


class Station(ABC, Generic[ViewT]):
    def __init__(self, page: "MatchPage") -> None:
        self.page = page

    @property
    def view(self) -> ViewT:
        return cast(ViewT, self.page.handle.view.game)

    @property
    def near(self) -> int:
        """The player's seat. A spectator looks over the shoulder of seat 0."""
        return self.view.seat or 0

    @property
    def my_turn(self) -> bool:
        return self.view.seat in self.view.to_move and self.page.playing

    @abstractmethod
    def draw(self, canvas: Canvas, area: Region) -> None: ...

    @abstractmethod
    def press(self, key: str) -> bool:
        """Whether the key was the station's."""

    @abstractmethod
    def hints(self) -> Hints: ...

    @abstractmethod
    def instruction(self) -> Line:
        """What to do, shown while it is the player's turn."""

    def news(self) -> list[Line]:
        """What has just happened, in words, the latest last."""
        return []

    def update(self) -> None:
        """The view has changed."""

    def steer(self, key: str) -> bool:
        """Handle a key that changes only a few cells, without drawing the rest."""
        return False

    def splash(self, canvas: Canvas, tile: Tile | None) -> None:
        """Draw a tile on the squares of the last action; with None, put them back."""


class BattleStation(Station[ViewT]):
    """Has a cursor on one of its boards."""

    cursor: Cursor
    grid: Grid | None = None
    """Where the cursor's board was last drawn. None while it is out of sight."""

    @abstractmethod
    def tile_at(self, square: Square) -> Tile: ...

    @abstractmethod
    def choose(self, square: Square) -> None:
        """Enter, or a click on the cursor's square."""

    def draw_aimed(self, canvas: Canvas, grid: Grid, tiles: Tiles, title: Line = "") -> None:
        self.grid = grid
        grid.draw(canvas, tiles, title)
        if self.page.playing:
            self._draw_cursor(canvas, grid)
            grid.on_click(canvas, self.clicked)

    def _draw_cursor(self, canvas: Canvas, grid: Grid) -> None:
        square = self.cursor.square
        grid.draw_square(canvas, square, self.tile_at(square)._replace(frame="cursor"))
        canvas.put(grid.x, grid.y + 1, str(square).ljust(3), CURSOR)

    def steer(self, key: str) -> bool:
        before = self.cursor.square
        if not (self.grid and self.page.playing and self.cursor.press(key)):
            return False
        canvas = self.page.canvas()
        self.grid.draw_square(canvas, before, self.tile_at(before))
        self._draw_cursor(canvas, self.grid)
        return True

    def clicked(self, square: Square) -> None:
        """The first click aims, so that a slip of the hand costs nothing."""
        if square == self.cursor.square:
            self.choose(square)
        self.cursor.square = square

    def splash_aimed(self, canvas: Canvas, squares: Sequence[Square], tile: Tile | None) -> None:
        if self.grid:
            for square in squares:
                self.grid.draw_square(canvas, square, tile or self.tile_at(square))
            if self.page.playing and not (tile and self.cursor.square in squares):
                self._draw_cursor(canvas, self.grid)


def columns_of(area: Region, left: int, right: int, height: int) -> tuple[Region, Region]:
    """Two columns of these widths, side by side in the middle of an area."""
    gap = max(min((area.width - left - right) // 3, 12), 2)
    x = area.x + (area.width - left - gap - right) // 2
    y = area.y + max(area.height - height + 1, 0) // 2
    rows = area.bottom - y
    return Region(x, y, left, rows), Region(x + left + gap, y, right, rows)
