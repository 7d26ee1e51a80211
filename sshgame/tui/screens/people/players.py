"""Everyone who is here or is followed, and any other account by its name."""

from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from sshgame.backend.accounts.names import MAX_NAME_LENGTH
from sshgame.backend.people.people import People
from sshgame.backend.people.roster import Person, Roster
from sshgame.tui.drawing import DIM
from sshgame.tui.screens.people.menu import STATUS, open_menu, person_name
from sshgame.tui.screens.tabs import Pane, lobby_tab
from sshgame.tui.widgets import Cell, Column, Table, TextField

MOST_ROWS = 50
MOST_ROWS_WHILE_TYPING = 15
"""Each key lays them all out again."""
_NOBODY = "Nobody else is here just now.\nType a name to find any player."
_NO_SUCH_NAME = "No other player's name starts so."
_COLUMNS = (
    Column("Player", stretches=True),
    Column("", drop_order=2),
    Column("Your score", drop_order=1),
    Column("Now"),
)


def _cells(person: Person) -> list[Cell]:
    score = ""
    if person.score:
        wins, draws, losses = person.score
        score = f"{wins}W {draws}D {losses}L" if draws else f"{wins}W {losses}L"
    followed = [("followed" if person.followed else "", DIM)]
    doing, ink = STATUS[person.status]
    return [partial(person_name, person), followed, score, [(f"● {doing}", ink)]]


@lobby_tab
class PlayersPane(Pane):
    """The field always has the keys, so no letter is a command."""

    PAGE, TITLE, ORDER, KEY = "People", "Players", 1, "m"
    SUMMARY = "Find or challenge players"
    BINDINGS = [
        Binding("enter", "choose", "open", priority=True),
        Binding("up,shift+tab", "move(-1)", "choose", key_display="↑↓", priority=True),
        Binding("down,tab", "move(1)", show=False, priority=True),
        Binding("pageup", "move(-10)", show=False, priority=True),
        Binding("pagedown", "move(10)", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._field = TextField(limit=MAX_NAME_LENGTH + 1, placeholder=" Type a name to find")
        self._table = Table()
        self._table.can_focus, self._table.keeps_cursor = False, True
        self._found: list[Person] = []
        self._found_for: str | None = None
        self._roster_shown: object = None

    def compose(self) -> ComposeResult:
        yield self._field
        yield self._table

    def out_of_date(self) -> bool:
        return self.session.backend.shared(Roster).here != self._roster_shown

    @on(Input.Changed)
    @work(exclusive=True)
    async def catch_up(self) -> None:
        await self._find()

    async def _find(self) -> None:
        typed = self._field.value
        most = MOST_ROWS_WHILE_TYPING if typed.strip() else MOST_ROWS
        found = await self.session.use(People).find(typed, most + 1)
        self._found, self._roster_shown = found[:most], self.session.backend.shared(Roster).here
        self._table.show(
            _COLUMNS,
            [_cells(person) for person in self._found],
            keys=[person.player_id for person in self._found],
            cursor=None if typed == self._found_for else 0,
            empty=_NO_SUCH_NAME if typed.strip() else _NOBODY,
        )
        self._found_for = typed
        if len(found) > most:
            self.show_hint("There are more. Type more of a name.")
        elif self.session.player.preferences.invisible:
            self.show_hint("You are invisible: see Account.")
        else:
            self.show_hint("")

    def action_move(self, rows: int) -> None:
        self._table.action_move(rows)

    @on(Table.OptionSelected)
    @work(exclusive=True, group="choose")
    async def action_choose(self) -> None:
        if self._found_for != self._field.value:
            await self._find()
        if self._found:
            open_menu(self.page, self._found[self._table.cursor_row])
