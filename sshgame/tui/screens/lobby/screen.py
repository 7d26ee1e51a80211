"""The first screen. Enter alone starts the likeliest quick match."""

from textual.app import ComposeResult
from textual.binding import Binding

from sshgame.tui.screens.base import Menu, Prompt, SessionPage
from sshgame.tui.widgets import ActionList, Item, KeyBar, StatusLine, TitleBar


class LobbyScreen(SessionPage):
    TITLE = "sshgame"
    BINDINGS = [Binding("q", "close", "quit")]

    def compose(self) -> ComposeResult:
        lobby = self.session.lobby
        join = Item("Join", lambda: self.app.push_screen(Prompt("Join", "Code:", lobby.join)), "e")
        yield TitleBar()
        yield ActionList(
            [
                Item("Quick match", lambda: self.act(lobby.seek(lobby.suggested_config))),
                Item("Menu", lambda: self.app.push_screen(Menu("Menu", [join], "Text")), "m"),
            ]
        )
        yield StatusLine()
        yield KeyBar()
