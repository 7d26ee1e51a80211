"""The widget of a match screen that knows one game, in one phase."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Generic, NamedTuple, Protocol, TypeVar, cast, runtime_checkable

from sshgame.backend.match.model.view import MatchView
from sshgame.games import View
from sshgame.tui.board import Tiles
from sshgame.tui.drawing import Align, Canvas, Line, Region, wrap_line
from sshgame.tui.widgets import DrawnWidget, Item

STATUS_ROWS = 3
"""Kept free below the boards. More lines than this cover their bottom."""
_MOST_ROWS_OF_A_LINE = 6
ViewT = TypeVar("ViewT", bound=View)

Splash = dict[int, Tiles]
"""Tiles that cover a board for a moment, by the seat whose board it is."""

TWO_COLUMNS = 72
"""From this width on, there is room for something beside the board."""


class Row(NamedTuple):
    line: Line
    ground: str | None = None
    """The colour of a band behind it."""


def wrap_rows(rows: Sequence[Row], width: int) -> list[Row]:
    return [
        Row(part, ground)
        for line, ground in rows
        for part in wrap_line(line, width)[:_MOST_ROWS_OF_A_LINE]
    ]


def draw_rows(canvas: Canvas, area: Region, rows: Sequence[Row], align: Align) -> None:
    """They stand on the area's bottom edge, with a margin of one column on each side."""
    for y, (line, ground) in enumerate(rows, area.bottom - len(rows)):
        canvas.fill(Region(area.x, y, area.width, 1), ground or "page")
        canvas.line(Region(area.x + 1, y, area.width - 2, 1), 0, line, align=align, on=ground)


class MatchSource(Protocol):
    @property
    def view(self) -> MatchView: ...

    @property
    def notes(self) -> Mapping[str, str]: ...

    def save_notes(self, **notes: str) -> None: ...

    def listen(self, listener: Callable[[], None] | None) -> None: ...

    def time_left(self) -> tuple[float, ...] | None: ...

    def opening_left(self) -> float | None: ...

    def grace_left(self, seat: int) -> float | None: ...

    async def move(self, text: str, turn: int | None = None) -> None: ...

    def leave(self) -> None: ...


def name_of(view: MatchView, seat: int) -> str:
    return "You" if seat == view.seat else view.players[seat].name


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


@runtime_checkable
class SetupEditor(Protocol):
    """What a set-up panel needs if its players are to save set-ups and use them again."""

    def current_setup(self) -> str:
        """Return what is on screen, in the notation. It need not be legal."""

    def show_setup(self, setup: str) -> None:
        """Put a legal set-up on screen, in place of what is there."""


class GamePanel(DrawnWidget, Generic[ViewT], can_focus=True):
    """Has the focus. Its BINDINGS are the game's keys, and its actions end by calling `changed`."""

    KEYS_CHANGE_EACH_TURN = True
    """False spares working out the footer again at each move."""

    def __init__(self, owner: PanelOwner) -> None:
        super().__init__()
        self.owner = owner
        self.splash: Splash = {}
        """The frame of the last move's animation that is on screen, if any."""
        self._status_rows: Sequence[Row] = ()
        self._status_columns: range | None = None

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
    def room(self) -> tuple[int, int]:
        """The columns and rows that it could have, with no status lines below it."""
        width, height = self.client.size
        return self.outer_size.width or width, height - 2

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

    def hint(self) -> Line:
        """Shown when the status lines have a row to spare."""
        return ""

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

    def splash_frames(self) -> list[Splash]:
        """Return the last move's animation. Each frame in turn is `splash`, evenly in time."""
        return []

    def show_move(self) -> None:
        """One move has been made, and the match goes on."""
        self.redraw()

    def show_splash(self, splash: Splash) -> None:
        self.splash = splash
        self.redraw()

    def story(self, width: int) -> list[Line]:
        """A line or two on how the finished match went."""
        return []

    def status_columns(self) -> range | None:
        """Where the status lines go, if the board needs the rows that they would take below it."""
        return None

    @property
    def status_width(self) -> int:
        return len(self.status_columns() or range(self.client.size.width - 2))

    def show_status(self, rows: Sequence[Row]) -> None:
        """A widget for them would lie over this one, and so send every key by the compositor."""
        old, self._status_rows = self._status_rows, rows
        self._status_columns = self.status_columns()
        if len(rows) < len(old):
            self.redraw()
        elif rows != old:
            self.redraw_part(self.draw_status)

    def on_resize(self) -> None:
        if self.status_columns() != self._status_columns:
            self.changed()

    def draw(self, canvas: Canvas) -> None:
        self.draw_game(canvas)
        self.draw_status(canvas)

    def draw_status(self, canvas: Canvas) -> None:
        if self._status_rows and (columns := self._status_columns):
            area = Region(columns.start - 1, 0, len(columns) + 2, canvas.height)
            draw_rows(canvas, area, self._status_rows, "left")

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
