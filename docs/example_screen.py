"""A page that looks a player up. screens.md explains it, and a test runs it."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import DataTable, Input

from sshgame.backend.history.profile import Profile
from sshgame.tui.screens.base import BACK, SessionPage
from sshgame.tui.widgets import KeyBar, StatusLine, TextField, TitleBar


class LookUpScreen(SessionPage):
    TITLE = "Look a player up"
    # Inside the package, this goes in a .tcss file beside the screen.
    CSS = "LookUpScreen DataTable { height: 1fr; margin: 1 2; background: $panel; }"
    BINDINGS = [Binding("enter", "focused.submit", "look up", priority=True), BACK]

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield TextField(limit=40, placeholder="A name")
        yield DataTable[Text](show_cursor=False)
        yield StatusLine()
        yield KeyBar()

    def on_mount(self) -> None:
        table = self.query_one(DataTable)
        table.can_focus = False
        table.add_columns("Game", "Rating")

    def on_input_submitted(self, message: Input.Submitted) -> None:
        self.act(self.session.history.profile(message.value), self.show_profile)

    def show_profile(self, profile: Profile) -> None:
        self.sub_title = profile.name
        table = self.query_one(DataTable).clear()
        for stats in profile.standings:
            table.add_row(Text(stats.game), Text(str(stats.rating or "unrated")))
