"""What a front end needs of a client: a byte stream and, perhaps, a terminal.

An SSH channel, the relay from sshd and the local terminal all look like this.
"""

from dataclasses import dataclass
from typing import Protocol

DEFAULT_SIZE = (80, 24)
MAX_SIZE = (300, 100)


def clamp_size(columns: int, rows: int) -> tuple[int, int]:
    """Bound a size that a client claims, since a screen allocates for every cell."""
    return (
        min(columns, MAX_SIZE[0]) if columns > 0 else DEFAULT_SIZE[0],
        min(rows, MAX_SIZE[1]) if rows > 0 else DEFAULT_SIZE[1],
    )


@dataclass(frozen=True, slots=True)
class Terminal:
    """What the client said about its terminal. An empty string means that it did not say."""

    term: str = ""
    colorterm: str = ""
    no_color: bool = False
    locale: str = ""
    size: tuple[int, int] = DEFAULT_SIZE


class Listener(Protocol):
    def received(self, data: bytes) -> None: ...

    def resized(self, columns: int, rows: int) -> None:
        """The size is already clamped."""

    def input_ended(self) -> None:
        """The client will send no more, though it may still be reading."""

    def drained(self) -> None:
        """The channel is no longer congested."""


class Channel(Protocol):
    @property
    def terminal(self) -> Terminal | None:
        """None without a pseudo-terminal. With one, the front end echoes and sends CRLF."""

    @property
    def congested(self) -> bool:
        """True while output is backing up: hold back whatever can be coalesced."""

    def attach(self, listener: Listener) -> None:
        """Start delivering input, beginning with any that came early."""

    def write(self, data: bytes) -> None:
        """Never blocks or raises. Output to a client that has gone is dropped."""

    def write_error(self, data: bytes) -> None: ...

    def pause_input(self) -> None:
        """Deliver nothing until `resume_input`. No input is lost: the client is made to wait."""

    def resume_input(self) -> None: ...
