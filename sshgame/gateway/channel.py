"""What the channels of all ways in have in common: the input's way to a front end."""

import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Annotated

import msgspec

from sshgame.backend.session.session import Session
from sshgame.channel import Listener, Terminal, clamp_size

LONGEST_VARIABLE = 64

TOO_MUCH_OUTPUT = "Your client stopped reading."


_Short = Annotated[str, msgspec.Meta(max_length=64)]


class Bookmark(msgspec.Struct, frozen=True):
    """Where a player is. A client that waits through a restart keeps this, and hands it back.

    It grants nothing: each part is checked as if the player had typed it.
    """

    resume_code: _Short | None = None
    playing: _Short | None = None
    watching: _Short | None = None

    @classmethod
    def of(cls, session: Session) -> "Bookmark":
        unfinished = (handle.id for handle in session.handles.values() if handle.view.playing)
        return cls(session.resume_code, next(unfinished, None), next(iter(session.watching), None))


def describe_terminal(term: str, size: tuple[int, int], environ: Mapping[str, str]) -> Terminal:
    locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG", "")
    return Terminal(
        term=term[:LONGEST_VARIABLE],
        colorterm=environ.get("COLORTERM", "")[:LONGEST_VARIABLE],
        no_color=bool(environ.get("NO_COLOR")),
        locale=locale[:LONGEST_VARIABLE],
        size=clamp_size(*size),
    )


class BaseChannel(ABC):
    """A `Channel`, with what a Visit needs besides."""

    def __init__(self) -> None:
        self.terminal: Terminal | None = None
        self.last_input = time.monotonic()
        self.lost = False
        self.on_lost: Callable[[], None] | None = None
        self.ping: Callable[[], Awaitable[None]] | None = None
        """Returns when the client has answered. None where the client cannot be asked."""
        self._listener: Listener | None = None
        self._held = b""
        self._paused = False
        self._end_held = False

    @property
    @abstractmethod
    def congested(self) -> bool: ...

    @abstractmethod
    def write(self, data: bytes) -> None: ...

    @abstractmethod
    def write_error(self, data: bytes) -> None: ...

    @abstractmethod
    def exit(self, status: int) -> None:
        """Send what is waiting, then the status, and close."""

    @abstractmethod
    def _set_reading(self, reading: bool) -> None:
        """Let the client send, or make it wait."""

    def say(self, text: str, *, error: bool = False) -> None:
        """Write the gateway's own words, before or after a front end."""
        newline = "\r\n" if self.terminal else "\n"
        write = self.write_error if error else self.write
        write(f"{text}\n".replace("\n", newline).encode())

    def expect_input(self, read_bookmark: Callable[[], Bookmark | None] | None) -> None:  # noqa: B027
        """A front end that reads is starting. One for a person says where they are, as asked."""

    def close_for_restart(self) -> bool:
        """Close, if the client will wait and come back by itself. Return whether it will."""
        return False

    def attach(self, listener: Listener) -> None:
        self._listener = listener
        self._deliver()

    def detach(self) -> None:
        self._listener = self.on_lost = self.ping = None

    def pause_input(self) -> None:
        self._paused = True

    def resume_input(self) -> None:
        self._paused = False
        self._deliver()

    def _deliver(self) -> None:
        if self._held and self._listener and not self._paused:
            held, self._held = self._held, b""
            self._listener.received(held)
        if not self._held and not self._paused and not self.lost:
            self._set_reading(True)
        if self._end_held and self._listener and not self._paused and not self._held:
            self._end_held = False
            self._listener.input_ended()

    def _received(self, data: bytes) -> None:
        self.last_input = time.monotonic()
        if self._listener and not self._paused:
            self._listener.received(data)
        else:
            self._held += data
            self._set_reading(False)

    def _input_ended(self) -> None:
        self._end_held = True
        self._deliver()

    def _resized(self, columns: int, rows: int) -> None:
        size = clamp_size(columns, rows)
        if self.terminal and size != self.terminal.size:
            self.terminal = replace(self.terminal, size=size)
            if self._listener:
                self._listener.resized(*size)

    def drained(self) -> None:
        if self._listener and not self.congested:
            self._listener.drained()

    def _lose(self) -> None:
        self.lost = True
        if self.on_lost:
            self.on_lost()
