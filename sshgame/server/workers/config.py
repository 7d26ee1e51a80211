"""What the supervisor and a worker agree on."""

import msgspec

from sshgame.config import Settings

ALIVE_SECONDS = 5
"""How often a worker tells the supervisor that it is serving."""
RELOAD_REQUEST = "reload"
"""The line by which a worker passes on `sshgame admin reload`."""


class WorkerConfig(msgspec.Struct):
    """Sent down a socket, because anyone can read a command line and this holds a password."""

    number: int
    state: str
    config: str | None
    flags: dict[str, object]
    settings: Settings
    sockets: list[tuple[str, int]]
