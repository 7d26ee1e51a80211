"""The base of pages that act for a session."""

from typing import cast

from sshgame.backend import Session, SessionEvent
from sshgame.tui.engine.shell import Shell
from sshgame.tui.kit import Page


class SessionShell(Shell):
    session: Session


class SessionPage(Page):
    @property
    def session(self) -> Session:
        return cast(SessionShell, self.shell).session

    def news(self, news: SessionEvent) -> None:
        """Every open page hears the session's news, after the app has dealt with it."""
