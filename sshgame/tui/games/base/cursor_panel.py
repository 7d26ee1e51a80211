"""A game's panel with a cursor on one board."""

import time

from sshgame.games import Square
from sshgame.tui.board.cursor import Cursor
from sshgame.tui.games.base.cursor_board import CursorBoard
from sshgame.tui.games.base.panel import GamePanel, PanelOwner, ViewT

ENTER_PAUSE_SECONDS = 0.7


class CursorPanel(GamePanel[ViewT], CursorBoard):
    """A subclass keeps `tiles` current, calls `draw_board`, and binds keys to `choose`."""

    def __init__(self, owner: PanelOwner, cursor: Cursor) -> None:
        super().__init__(owner)
        self.cursor = cursor
        self.tiles = {}
        self._enter_paused_until = 0.0

    @property
    def cursor_frame(self) -> str:
        view = self.owner.handle.view
        return "cursor" if view.your_move else "resting" if view.playing else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.playing if action in ("steer", "choose") else True

    def take_key_directly(self, key: str) -> bool:
        return self.steer(key)

    def cursor_moved(self, before: Square) -> None:
        self._enter_paused_until = 0.0
        super().cursor_moved(before)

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
