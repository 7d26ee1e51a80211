"""A widget with a cursor on one board, moved by keys and by the mouse."""

import time
import unicodedata
from abc import abstractmethod
from functools import cache

from textual import events
from textual.binding import Binding

from sshgame.games import Square
from sshgame.tui.board import Grid, Tile, Tiles
from sshgame.tui.board.cursor import Cursor
from sshgame.tui.board.grid import LABELS
from sshgame.tui.board.tile import OPEN_SEA, framed
from sshgame.tui.drawing import CURSOR, TEXT, Canvas, Line
from sshgame.tui.widgets import DrawnWidget

SECOND_CLICK_SECONDS = 10
"""A later click may only be bringing the window to the front."""
_AIMING = "Move the cursor. So do h j k l, and a square's name, such as b7"


def cursor_bindings(description: str, shown_as: str = "arrows or B7") -> list[Binding]:
    """The arrows, for a panel's BINDINGS."""
    return [
        Binding("up", "steer('up')", description, key_display=shown_as, tooltip=_AIMING),
        *(Binding(key, f"steer('{key}')", show=False) for key in ("down", "left", "right")),
    ]


@cache
def _name_of(square: Square, frame: str) -> tuple[str, str]:
    # In the cursor's own ink, since a change of ink costs more bytes than the name does.
    return str(square).ljust(LABELS), (CURSOR if frame == "cursor" else TEXT).code * LABELS


class CursorBoard(DrawnWidget):
    """A subclass sets `cursor`, keeps `tiles` current, and calls `draw_board`."""

    cursor: Cursor
    tiles: Tiles
    grid: Grid | None = None
    """Where the cursor's board was last drawn. None while it is out of sight."""
    _pressed: Square | None = None
    _second_click_until = 0.0

    @property
    @abstractmethod
    def cursor_frame(self) -> str:
        """How the cursor is drawn. Empty while there is none."""

    @abstractmethod
    def choose(self, square: Square) -> None:
        """The player has picked this square, by a key or a second click."""

    def changed(self) -> None:
        self.redraw()

    def tile_at(self, square: Square) -> Tile:
        return self.tiles.get(square, OPEN_SEA)

    # Drawing

    def draw_board(
        self, canvas: Canvas, grid: Grid, title: Line = "", splash: Tiles | None = None
    ) -> None:
        """A `splash` covers the tiles and the cursor."""
        self.grid = grid
        grid.draw(canvas, self.tiles | splash if splash else self.tiles, title)
        if self.cursor_frame:
            self.draw_cursor(canvas, grid)
            if splash and (covering := splash.get(self.cursor.square)):
                grid.draw_square(canvas, self.cursor.square, covering)
            grid.on_click(canvas, self._released)

    def draw_cursor(self, canvas: Canvas, grid: Grid) -> None:
        square, frame = self.cursor.square, self.cursor_frame
        grid.draw_square(canvas, square, framed(self.tile_at(square), frame))
        canvas.stamp(grid.x, grid.y + 1, *_name_of(square, frame))

    # Keys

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
        if not (self.cursor_frame and self.cursor.press(unicodedata.normalize("NFKC", key))):
            return False
        self._second_click_until = 0.0
        self.cursor_moved(before)
        return True

    def cursor_moved(self, before: Square) -> None:
        def move(canvas: Canvas) -> None:
            if self.grid:
                self.grid.draw_square(canvas, before, self.tile_at(before))
                self.draw_cursor(canvas, self.grid)

        self.redraw_part(move)

    # The mouse

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self.grid.square_at(event.x, event.y) if self.grid else None

    def _released(self, square: Square) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed == square:
            self.clicked(square)
        elif pressed:
            self.dragged(pressed, square)
        self.changed()

    def clicked(self, square: Square) -> None:
        """The first click only aims, even at the cursor's own square."""
        again = square == self.cursor.square and time.monotonic() < self._second_click_until
        self._second_click_until = time.monotonic() + SECOND_CLICK_SECONDS
        self.cursor.move_to(square)
        if again:
            self.choose(square)

    def dragged(self, start: Square, end: Square) -> None:
        self._second_click_until = 0.0
        self.clicked(end)
