"""Who is at the other end of a new connection, before they are known as a player."""

from dataclasses import dataclass
from enum import StrEnum

from sshgame.backend.core.connect_command import ConnectCommand

LOGIN_PREFIX = "login:"
BROWSER = "browser"


class FrontEnd(StrEnum):
    SCREEN = "screen"
    PLAIN = "plain"
    API = "api"
    COMMAND = "command"
    """Prints something and exits."""


@dataclass(frozen=True, slots=True)
class PublicKey:
    fingerprint: str
    """As ssh-keygen -l prints it: SHA256:..."""
    algorithm: str

    @property
    def is_login(self) -> bool:
        """It stands for a user of this machine: see logins.py."""
        return self.algorithm.startswith(LOGIN_PREFIX)

    @property
    def is_browser(self) -> bool:
        """It stands for a browser's cookie: see browsers.py."""
        return self.algorithm == BROWSER


@dataclass(frozen=True, slots=True)
class Visitor:
    front: FrontEnd
    address: str
    key: PublicKey | None = None
    """Only ever a key that the client has proven to hold. None makes a guest."""
    user_name: str = "play"
    resume_code: str | None = None
    """Enter as the guest who was given this code."""
    earlier_code: str | None = None
    """With no key: the code that they had before a restart. A guest who had not played is gone."""
    only_to_resume: bool = False
    """The server is full: refuse them unless a live match waits for them."""
    connect_command: ConnectCommand | None = None
    """How this client can get here again, where that is known."""
    time_zone: str = ""
    """As the client named it, such as Europe/Berlin. It has not been checked."""

    @property
    def in_browser(self) -> bool:
        return bool(self.connect_command and self.connect_command.web_origin)
