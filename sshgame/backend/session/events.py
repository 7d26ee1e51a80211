"""What a session is told without asking."""

from dataclasses import dataclass

from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.notices.notice import Notice


@dataclass(frozen=True, slots=True)
class MatchBegan:
    """The session now holds a seat: by pairing, joining, a rematch or `resume`.

    It may come while the player is in another match: ask `MatchView.takes_over_from`, and leave
    a handle that is not being shown.
    """

    handle: MatchHandle


@dataclass(frozen=True, slots=True)
class Displaced:
    """A newer connection of the same player took the seat. The handle is closed."""

    handle: MatchHandle


@dataclass(frozen=True, slots=True)
class SessionStateChanged:
    """The session's player, seeks, challenges or list of unfinished matches has changed."""


@dataclass(frozen=True, slots=True)
class NoticesArrived:
    """These are new to this connection. It follows their SessionStateChanged."""

    notices: tuple[Notice, ...]


@dataclass(frozen=True, slots=True)
class Announcement:
    """From the operator."""

    text: str


@dataclass(frozen=True, slots=True)
class ServiceChanged:
    """The database is unavailable, or is back. No clock runs in between."""

    available: bool

    @property
    def text(self) -> str:
        if self.available:
            return "The server is saving again. Play on."
        return "The server cannot save just now. Clocks are stopped and your match is safe."


@dataclass(frozen=True, slots=True)
class SessionEnded:
    """The last event. The front end must now return, and the player is shown `reason`."""

    reason: str


SessionEvent = (
    MatchBegan
    | Displaced
    | SessionStateChanged
    | NoticesArrived
    | Announcement
    | ServiceChanged
    | SessionEnded
)
