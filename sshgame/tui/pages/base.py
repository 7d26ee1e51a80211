"""What the pages with a session share: a list to choose from, and the lobby's notice board."""

from collections.abc import Sequence

from sshgame.tui.kit import DIM, Canvas, Choices, Hints, Item, Line, Region
from sshgame.tui.pages.parts import SIDEWAYS, column, draw_tabs, rows_of
from sshgame.tui.session_page import SessionPage


class ListPage(SessionPage):
    """A framed list, under tabs if it has any."""

    empty = ""
    """Shown while the list has nothing in it."""
    verb = "choose"
    tabs: Sequence[str] = ()
    widest = 84

    def __init__(self) -> None:
        super().__init__()
        self.choices = Choices()
        self.tab = 0

    def items(self, width: int) -> list[Item]:
        """`width` is what a label and its detail can share."""
        raise NotImplementedError

    def caption(self) -> Line:
        return ""

    def turn_to(self, tab: int) -> None:
        self.tab, self.choices.index = tab % len(self.tabs), 0
        self.entered()

    def corner(self) -> Line:
        return self.session.player.name

    def draw(self, canvas: Canvas, area: Region) -> None:
        area = rows_of(column(area, self.widest), 1)
        if self.tabs:
            draw_tabs(canvas, rows_of(area, 0, 1), self.tabs, self.tab, self.turn_to)
            area = rows_of(area, 2)
        self.draw_list(canvas, area)

    def draw_list(self, canvas: Canvas, area: Region) -> None:
        items = self.choices.items = self.items(area.width - 8)
        frame = rows_of(area, 0, min(len(items) + 2 if items else 7, area.height))
        inside = canvas.box(frame, self.caption(), "panel")
        self.choices.draw(canvas, inside.grow((0, 1, 0, 1)), "panel")
        if not items:
            canvas.paragraph(inside, 1, self.empty, DIM.on("panel"), align="center")

    def press(self, key: str) -> None:
        if key in ("escape", "q"):
            self.close()
        elif key in SIDEWAYS and self.tabs:
            self.turn_to(self.tab + SIDEWAYS[key])
        else:
            self.choices.press(key)

    def more_hints(self) -> Hints:
        return []

    def hints(self) -> Hints:
        tabs = [("←→", "switch")] if self.tabs else []
        choose = [("enter", self.verb)] if self.choices.items else []
        return [*choose, *self.more_hints(), *tabs, ("esc", "back")]


class BoardPage(SessionPage):
    """Follows the hall's notice board, but only while it is the page on top."""

    _following = False

    def entered(self) -> None:
        if not self._following:
            self._following = True
            self.session.backend.lobby_feed.listen(self._board_changed)

    def closed(self) -> None:
        if self._following:
            self._following = False
            self.session.backend.lobby_feed.unlisten(self._board_changed)

    def _board_changed(self) -> None:
        if self.shell.screen_stack[-1:] != [self]:
            BoardPage.closed(self)
        elif self.out_of_date():
            self.redraw()

    def out_of_date(self) -> bool:
        return True
