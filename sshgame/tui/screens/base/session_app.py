"""What pages may ask of the app that has a session."""

from typing import Protocol, runtime_checkable

from textual.message import Message

from sshgame.backend.history.practice import Practice
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.session.events import SessionEvent
from sshgame.backend.session.session import Session
from sshgame.tui.host import ScreenFactory


class SessionChanged(Message, bubble=False):
    """Sent to every open screen, after the app has dealt with the event."""

    def __init__(self, event: SessionEvent) -> None:
        super().__init__()
        self.event = event


@runtime_checkable
class SessionApp(Protocol):
    """`GameApp`, as the pages that it imports see it."""

    session: Session
    picked_config: MatchConfig | None
    """What the player has picked in the lobby, which is not mounted during a match."""
    back_from_match: bool
    """Set when a match's screen closes, for the lobby to see and clear."""

    def show_match(self, handle: MatchHandle) -> None:
        """Show a match to watch. One to play arrives by itself."""

    def open_practice(self, practice: Practice) -> None:
        """Show a decision to try again, over the present page."""

    async def open_replay(self, match_id: str, turn: int = 0) -> None:
        """Show a finished match over the present page. Raises Refusal."""

    def open_competition(self, code: str) -> None:
        """Show a competition's page over the present one, or say there why it cannot be."""

    def return_to_competition(self, code: str) -> None:
        """Have `return_to_lobby` open this competition's page, in place of any others."""

    def call_player(self, text: str) -> None:
        """Ring, notify, and say it in the window's title until the next key."""

    def show_alone(self, screen: ScreenFactory) -> None:
        """Show this in place of the lobby and all pages, until it calls `return_to_lobby`."""

    def return_to_lobby(self, notice: str = "") -> None:
        """Open the lobby again, and the pages that were open over it."""
