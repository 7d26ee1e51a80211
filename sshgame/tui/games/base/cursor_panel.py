"""A game's panel with a cursor on one board."""

import time
import unicodedata
from abc import abstractmethod
from collections.abc import Sequence

from textual import events
from textual.binding import Binding

from sshgame.games import Square
from sshgame.tui.board import Grid, Tile, Tiles
from sshgame.tui.board.cursor import Cursor
from sshgame.tui.drawing import CURSOR, Canvas, Line
from sshgame.tui.games.base.panel import GamePanel, PanelOwner, ViewT

ENTER_PAUSE_SECONDS = 0.7

_OPEN_SEA = Tile()
_AIMING = "Move the cursor. So do h j k l, and a square's name, such as b7"


def cursor_bindings(description: str, shown_as: str = "arrows or B7") -> list[Binding]:
    """The arrows, for a panel's BINDINGS."""
    return [
        Binding("up", "steer('up')", description, key_display=shown_as, tooltip=_AIMING),
        *(Binding(key, f"steer('{key}')", show=False) for key in ("down", "left", "right")),
    ]


class CursorPanel(GamePanel[ViewT]):
    """A subclass keeps `tiles` current, calls `draw_board`, and binds keys to `choose`."""

    def __init__(self, owner: PanelOwner, cursor: Cursor) -> None:
        super().__init__(owner)
        self.cursor = cursor
        self.tiles: Tiles = {}
        self.grid: Grid | None = None
        """Where the cursor's board was last drawn. None while it is out of sight."""
        self._enter_paused_until = 0.0

    @abstractmethod
    def choose(self, square: Square) -> None:
        """The player has picked this square, by a key or a second click."""

    def tile_at(self, square: Square) -> Tile:
        return self.tiles.get(square, _OPEN_SEA)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.playing if action in ("steer", "choose") else True

    # Drawing

    def draw_board(self, canvas: Canvas, grid: Grid, title: Line = "") -> None:
        self.grid = grid
        grid.draw(canvas, self.tiles, title)
        if self.playing:
            self.draw_cursor(canvas, grid)
            grid.on_click(canvas, self.clicked)

    def draw_cursor(self, canvas: Canvas, grid: Grid) -> None:
        square = self.cursor.square
        grid.draw_square(canvas, square, self.tile_at(square)._replace(frame="cursor"))
        canvas.put(grid.x, grid.y + 1, str(square).ljust(3), CURSOR)

    def draw_splash_on(self, canvas: Canvas, squares: Sequence[Square], tile: Tile | None) -> None:
        if self.grid:
            for square in squares:
                self.grid.draw_square(canvas, square, tile or self.tile_at(square))
            if self.playing and not (tile and self.cursor.square in squares):
                self.draw_cursor(canvas, self.grid)

    # Moving the cursor

    def take_key_directly(self, key: str) -> bool:
        """The app offers each key here first. The cursor's keys skip Textual's queues."""
        return self.steer(key)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and self.steer(event.character or ""):
            event.stop()
        elif event.key not in self.screen.active_bindings:
            self.cursor.doubtful = True
            self.cursor.end_name()

    def action_steer(self, key: str) -> None:
        self.steer(key)

    def steer(self, key: str) -> bool:
        """Return whether the key was the cursor's."""
        before = self.cursor.square
        if not (self.playing and self.cursor.press(unicodedata.normalize("NFKC", key))):
            return False
        self._enter_paused_until = 0.0
        self.cursor_moved(before)
        return True

    def cursor_moved(self, before: Square) -> None:
        def move(canvas: Canvas) -> None:
            if self.grid:
                self.grid.draw_square(canvas, before, self.tile_at(before))
                self.draw_cursor(canvas, self.grid)

        self.redraw_part(move)

    # Choosing a square

    def clicked(self, square: Square) -> None:
        """The first click aims, so that a slip of the hand costs nothing."""
        again = square == self.cursor.square
        self.cursor.move_to(square)
        if again:
            self.choose(square)
        self.changed()

    def pause_enter(self) -> float:
        self._enter_paused_until = time.monotonic() + ENTER_PAUSE_SECONDS
        return ENTER_PAUSE_SECONDS

    def square_is_meant(self) -> bool:
        """Whether a key may act on the cursor's square. If not, the next one may."""
        square, doubtful = self.cursor.square, self.cursor.doubtful
        self.cursor.move_to(square)
        if doubtful:
            self.owner.refuse(f"Did you mean {square}? If so, press that key again.")
        return not doubtful and time.monotonic() >= self._enter_paused_until

    def action_choose(self) -> None:
        if self.square_is_meant():
            self.choose(self.cursor.square)
            self.changed()
