"""A page that looks a player up. The manual explains it, and a test runs it."""

from textual import on, work
from textual.app import ComposeResult
from textual.widgets import Button, Input

from sshgame.tui.screens.base import BACK, SessionPage
from sshgame.tui.widgets import Column, KeyBar, StatusLine, Table, TextField, TitleBar

COLUMNS = [Column("Game", stretches=True), Column("Rating", "right")]


class LookUpScreen(SessionPage):
    TITLE = "Look a player up"
    # Inside the package, this goes in a .tcss file beside the screen.
    CSS = "LookUpScreen TextField, LookUpScreen Button, LookUpScreen Table { margin: 1 2 0 2; }"
    BINDINGS = [BACK]

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield TextField(limit=40, placeholder="A name")
        yield Button("Look up")
        yield Table()
        yield StatusLine()
        yield KeyBar()

    @on(Input.Submitted)
    @on(Button.Pressed)
    def submit(self) -> None:
        self.look_up(self.query_one(TextField).value)

    @work(exclusive=True)
    async def look_up(self, name: str) -> None:
        # If the backend refuses, the worker ends here and the status line says why.
        profile = await self.session.history.profile(name)
        rows = [[each.game, str(each.rating or "unrated")] for each in profile.standings]
        self.query_one(Table).show(COLUMNS, rows)
        self.notify(f"Found {profile.name}.")
