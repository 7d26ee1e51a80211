"""The screen of one match, from setting up to the result, for a player or a spectator."""

from sshgame.backend import MatchHandle
from sshgame.tui.screens.base import SessionPage


class MatchScreen(SessionPage):
    def __init__(self, handle: MatchHandle, chat_draft: str | None = None) -> None:
        super().__init__()
        self.handle, self.view, self.chat_being_typed = handle, handle.view, chat_draft
