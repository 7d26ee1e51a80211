"""The widget of a match screen that knows one game, in one phase."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Generic, Protocol, TypeVar, cast

from sshgame.games import View
from sshgame.tui.board import Tile
from sshgame.tui.drawing import Canvas, Line, Region
from sshgame.tui.games.base.match_source import MatchSource, name_of
from sshgame.tui.widgets import DrawnWidget, Item

ViewT = TypeVar("ViewT", bound=View)

TWO_COLUMNS = 72
"""From this width on, there is room for something beside the board."""


class PanelOwner(Protocol):
    """The match screen. It is called, not sent messages, since a shot cannot wait in queues."""

    @property
    def handle(self) -> MatchSource: ...

    @property
    def random(self) -> Random: ...

    def send_move(self, move: object) -> None:
        """`str(move)` is in the game's notation."""

    def refuse(self, text: str) -> None: ...

    def ask(self, title: str, choices: Sequence[Item], text: str = "") -> None:
        """Show a menu that leaves the board in sight."""

    def panel_changed(self) -> None: ...


class GamePanel(DrawnWidget, Generic[ViewT], can_focus=True):
    """Has the focus. Its BINDINGS are the game's keys, and its actions end by calling `changed`."""

    KEYS_CHANGE_EACH_TURN = True
    """False spares working out the footer again at each move."""

    def __init__(self, owner: PanelOwner) -> None:
        super().__init__()
        self.owner = owner
        self.splash: Tile | None = None

    @property
    def view(self) -> ViewT:
        return cast(ViewT, self.owner.handle.view.game)

    @property
    def near(self) -> int:
        """The player's seat. A spectator looks over the shoulder of seat 0."""
        return self.view.seat or 0

    @property
    def playing(self) -> bool:
        return self.owner.handle.view.playing

    @property
    def my_turn(self) -> bool:
        return self.owner.handle.view.your_move

    @property
    def narrow(self) -> bool:
        return self.client.size.width < TWO_COLUMNS

    def name_of(self, seat: int) -> str:
        return name_of(self.owner.handle.view, seat)

    def changed(self) -> None:
        """Show what an action has done: here, in the lines below, and in the footer."""
        self.owner.panel_changed()

    @abstractmethod
    def instruction(self) -> Line:
        """What to do, shown while it is the player's turn."""

    def latest_events(self) -> list[Line]:
        """What has just happened, in words, the latest last."""
        return []

    def follow_view(self) -> None:
        """The match has moved on."""

    def take_key_directly(self, key: str) -> bool:
        """The app offers each key here before Textual's queues. Return whether it was used."""
        return False

    def pause_enter(self) -> float:
        """Ignore Enter for a moment, as one may have been meant for what had the keys before.

        Return for how many seconds.
        """
        return 0

    def splash_frames(self, usual: Sequence[Tile]) -> list[Tile]:
        """Return the tiles that `draw_splash` gets in turn for the last move, evenly in time."""
        return list(usual)

    def show_splash(self, tile: Tile | None) -> None:
        self.splash = tile
        self.redraw_part(lambda canvas: self.draw_splash(canvas, tile))

    def draw_splash(self, canvas: Canvas, tile: Tile | None) -> None:
        """Draw a tile on the squares of the last move; with None, put them back."""

    def draw(self, canvas: Canvas) -> None:
        self.draw_game(canvas)
        if self.splash:
            self.draw_splash(canvas, self.splash)

    @abstractmethod
    def draw_game(self, canvas: Canvas) -> None:
        """Draw the whole panel, from `view`."""


def columns_of(area: Region, left: int, right: int, height: int) -> tuple[Region, Region]:
    """Two columns of these widths, side by side in the middle of an area."""
    gap = max(min((area.width - left - right) // 3, 12), 2)
    x = area.x + (area.width - left - gap - right) // 2
    y = area.y + max(area.height - height + 1, 0) // 2
    rows = area.bottom - y
    return Region(x, y, left, rows), Region(x + left + gap, y, right, rows)
