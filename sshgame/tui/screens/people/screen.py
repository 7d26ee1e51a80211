"""Everyone who is here or is followed, and any other account by its name."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center

from sshgame.backend.accounts.names import MAX_NAME_LENGTH
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.people.roster import Person
from sshgame.tui.drawing import DIM
from sshgame.tui.screens.base import Page
from sshgame.tui.screens.meeting import FeedPage
from sshgame.tui.screens.people.rows import person_item
from sshgame.tui.widgets import Item, KeyBar, StatusLine, TextField, TitleBar
from sshgame.tui.widgets.fitted_list import FittedList

MOST_ROWS = 50
MOST_ROWS_WHILE_TYPING = 15
"""Each key lays them all out again."""
_NOBODY = "Nobody else is here just now.\nType a name to find any player."
_NO_SUCH_NAME = "No other player's name starts so."


def _most_rows(typed: str) -> int:
    return MOST_ROWS_WHILE_TYPING if typed.strip() else MOST_ROWS


class PeopleScreen(FeedPage):
    """The field always has the keys, so no letter is a command."""

    TITLE = "People"
    AUTO_FOCUS = "TextField"
    BINDINGS = [
        Binding("enter", "choose", "open", priority=True),
        Binding("up,shift+tab", "move(-1)", "choose", key_display="↑↓", priority=True),
        Binding("down,tab", "move(1)", show=False, priority=True),
        Binding("pageup", "move(-10)", show=False, priority=True),
        Binding("pagedown", "move(10)", show=False, priority=True),
        Binding("escape", "close", "back"),
    ]

    def __init__(self, config: MatchConfig) -> None:
        """A challenge's form starts from `config`."""
        super().__init__()
        self._config = config
        self._field = TextField(limit=MAX_NAME_LENGTH + 1, placeholder=" Type a name")
        self._list = FittedList(self._items).add_class("panel")
        self._list.can_focus = False
        self._status = StatusLine()
        self._found: list[Person] = []
        self._found_for: str | None = None
        self._roster_shown: object = None
        self._finding = self._find_again = self._choose_when_found = False

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Center(self._field, id="field")
        yield Center(self._list, id="found")
        yield self._status
        yield KeyBar()

    @property
    def awaits_result(self) -> bool:
        """No match is the answer to typing, so one that arrives must be guarded from the keys."""
        return False

    def reopener(self) -> Callable[[], Page]:
        return partial(PeopleScreen, self._config)

    def _items(self, width: int) -> list[Item]:
        return [person_item(self, self._config, person, width) for person in self._found]

    def out_of_date(self) -> bool:
        return self.session.backend.roster.here != self._roster_shown

    def update_rows(self) -> None:
        """One look-up is under way at a time, however fast the player types."""
        if self._finding:
            self._find_again = True
            return
        self._finding, self._find_again = True, False
        typed = self._field.value
        self.act(self.session.people.find(typed, _most_rows(typed) + 1), partial(self._show, typed))

    def on_input_changed(self) -> None:
        self._choose_when_found = False
        self.update_rows()

    def refuse(self, text: str) -> None:
        self._finding = self._choose_when_found = False
        super().refuse(text)

    def _show(self, typed: str, found: list[Person]) -> None:
        self._finding, self._found = False, found[: _most_rows(typed)]
        self._roster_shown = self.session.backend.roster.here
        self._list.empty = _NO_SUCH_NAME if typed.strip() else _NOBODY
        self._list.refill()
        if typed != self._found_for and found:
            self._list.highlighted = 0
        self._found_for = typed
        self._status.show([(self._advice(len(found)), DIM)])
        if self._choose_when_found and typed == self._field.value:
            self._choose_when_found = False
            self.action_choose()
        if self._find_again:
            self.update_rows()

    def _advice(self, found: int) -> str:
        if found > len(self._found):
            return "There are more. Type more of a name."
        if self.session.player.preferences.invisible:
            return "You are invisible: see Account."
        return "Contacts come first." if found > 1 and self.session.state.contacts else ""

    def action_move(self, rows: int) -> None:
        if self._found:
            wanted = (self._list.highlighted or 0) + rows
            self._list.highlighted = max(0, min(wanted, len(self._found) - 1))

    def action_choose(self) -> None:
        if self._found_for != self._field.value:
            self._choose_when_found = True
        elif self._list.items:
            self._list.run_item(self._list.items[self._list.highlighted or 0])
