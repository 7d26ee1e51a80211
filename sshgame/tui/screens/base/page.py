"""The base of screens that fill the terminal."""

from typing import cast

from textual.binding import Binding

from sshgame.backend.session.session import Session
from sshgame.tui.drawing import TEXT, Ink
from sshgame.tui.host import ClientScreen
from sshgame.tui.screens.base.session_app import SessionApp
from sshgame.tui.widgets import StatusLine

BACK = Binding("escape,q", "close", "back", tooltip="Go back")
"""The last of a page's bindings, so that the footer always keeps it."""


class Page(ClientScreen[None]):
    """Composes a TitleBar, its own widgets, a StatusLine and a KeyBar."""

    # It has only a background of its own, which Textual can then fill in without rendering.
    BLANK = True

    def say(self, text: str, ink: Ink = TEXT) -> None:
        status = next(iter(self.query(StatusLine)), None)
        if status is None:
            self.mount(status := StatusLine())
        status.show_notice([(text, ink)])

    def clear_notice(self) -> None:
        for status in self.query(StatusLine):
            status.show_notice("")

    def before_input(self) -> None:
        self.clear_notice()

    def action_close(self) -> None:
        self.close()


class SessionPage(Page):
    """A page that acts for a player. It hears of their session by `SessionChanged`."""

    @property
    def session_app(self) -> SessionApp:
        return cast(SessionApp, self.client)

    @property
    def session(self) -> Session:
        return self.session_app.session
