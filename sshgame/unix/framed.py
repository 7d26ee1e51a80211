"""A connection in the relay's frames, as the `Channel` that front ends use."""

import asyncio
import socket
from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, TypeVar

import msgspec

from sshgame import relay
from sshgame.backend.session.admission import SERVER_RESTARTING
from sshgame.gateway.channel import TOO_MUCH_OUTPUT, BaseChannel, Bookmark, describe_terminal
from sshgame.gateway.gateway import Gateway
from sshgame.gateway.limiter import (
    ConnectionRejected,
    ConnectionSlot,
    log_refusal,
)
from sshgame.gateway.pacing import PacedProtocol
from sshgame.gateway.visit import Identity
from sshgame.plain import REFUSED

NOT_UNDERSTOOD = "The server did not understand the relay. Ask the operator to restart it."


class Greeting(msgspec.Struct, frozen=True, kw_only=True):
    """A client's first message: what to run, and on which terminal."""

    version: Annotated[int, msgspec.Meta(ge=relay.VERSION, le=relay.VERSION)]
    command: str
    term: str | None
    size: tuple[int, int]
    variables: dict[str, str]
    bookmark: Bookmark | None = None
    time_zone: str = ""


G = TypeVar("G", bound=Greeting)


def read_greeting(data: bytes, kind: type[G]) -> G:
    """Raises ValueError for anything else."""
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(error) from None


def turn_away(client: socket.socket, message: str) -> None:
    """Tell a client that has no channel yet why it is refused, and close it."""
    with suppress(OSError):
        client.send(_refusal_frames(message))
    client.close()


def _refusal_frames(message: str) -> bytes:
    said = relay.frames(relay.ERROR, f"{message}\r\n".encode())
    return said + relay.frames(relay.EXIT, bytes([REFUSED]))


class FramedChannel(BaseChannel, PacedProtocol):
    def __init__(self, gateway: Gateway) -> None:
        super().__init__()
        self._gateway = gateway
        self._limiter = gateway.limiter
        self._frames = relay.FrameReader()
        self._slot: ConnectionSlot | None = None
        self._greeting: Greeting | None = None
        self._congested = False
        self._deadline: asyncio.TimerHandle | None = None
        self._read_bookmark: Callable[[], Bookmark | None] | None = None
        self._bookmark: Bookmark | None = None
        """The one that the client holds."""

    @abstractmethod
    def _identify(self, body: bytes) -> tuple[Greeting, Identity]:
        """Read the greeting. Raises ValueError or ConnectionRejected."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        seconds = self._limiter.limits.login_seconds
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.transport.abort)

    def handle_input(self, data: bytes) -> None:
        frames = self._frames.feed(data)
        for kind, body in frames:
            if not self.transport.is_closing():
                self._dispatch(kind, body)
        allowed = self._limiter.packets_per_second(terminal=self.terminal is not None)
        self.pacer.charge(len(frames), len(data), allowed)

    def _dispatch(self, kind: bytes, body: bytes) -> None:
        if self._greeting is None or self._slot is None:
            self._greet(body if kind == relay.GREETING else b"")
        elif kind == relay.DATA:
            self._received(body)
        elif kind == relay.END:
            self._input_ended()
        elif kind == relay.RESIZE and len(body) == relay.SIZE.size:
            self._resized(*relay.SIZE.unpack(body))
        else:
            self._slot.evict("relay_message", NOT_UNDERSTOOD)

    def _greet(self, body: bytes) -> None:
        try:
            greeting, identity = self._identify(body)
        except ValueError:
            log_refusal(self._slot.address if self._slot else "local", "relay_message")
            self._hang_up(NOT_UNDERSTOOD)
            return
        except ConnectionRejected as refusal:
            self._hang_up(str(refusal))
            return
        self._greeting, self._bookmark = greeting, greeting.bookmark
        self._hold(identity.slot)
        self._cancel_deadline()
        if greeting.bookmark is None:
            # The command may have nothing to say for a long time.
            self.transport.write(relay.frames(relay.DATA, b""))
        if greeting.term is not None:
            self.terminal = describe_terminal(greeting.term, greeting.size, greeting.variables)
        identity = replace(identity, bookmark=greeting.bookmark)
        self._gateway.start_command(identity, self, greeting.command)

    def _hold(self, slot: ConnectionSlot) -> None:
        self._slot = slot
        slot.hang_up = self._hang_up

    def expect_input(self, read_bookmark: Callable[[], Bookmark | None] | None) -> None:
        if not self.transport.is_closing():
            self.transport.write(relay.frames(relay.READY, b""))
            self._read_bookmark = read_bookmark

    def detach(self) -> None:
        super().detach()
        self._read_bookmark = None

    def close_for_restart(self) -> bool:
        # A connection that ends with no exit status is what makes the client wait.
        if self._bookmark is not None:
            self.transport.close()
        return self._bookmark is not None

    def _update_bookmark(self) -> None:
        """With each output, since a player who moves elsewhere is always shown so."""
        bookmark = self._read_bookmark() if self._read_bookmark else None
        if bookmark is not None and bookmark != self._bookmark:
            self._bookmark = bookmark
            self._send(relay.BOOKMARK, msgspec.json.encode(bookmark))

    def _hang_up(self, message: str) -> None:
        may_return = self._greeting is None or self._bookmark is not None
        if not (self.transport.is_closing() or (may_return and message == SERVER_RESTARTING)):
            self.transport.write(_refusal_frames(message))
        # Even one that is closing, since that waits for a client that may never read.
        self.transport.abort()

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    @property
    def congested(self) -> bool:
        return self._congested

    def write(self, data: bytes) -> None:
        self._update_bookmark()
        self._send(relay.DATA, data)

    def write_error(self, data: bytes) -> None:
        self._send(relay.ERROR, data)

    def _send(self, kind: bytes, data: bytes) -> None:
        if self._slot and data and not self.transport.is_closing():
            self.transport.write(relay.frames(kind, data))
            if self.transport.get_write_buffer_size() > self._limiter.limits.output_bytes:
                self._slot.evict("output", TOO_MUCH_OUTPUT)

    def exit(self, status: int) -> None:
        self._send(relay.EXIT, bytes([status]))
        self.transport.close()

    def _set_reading(self, reading: bool) -> None:
        self.pacer.want(reading)

    def pause_writing(self) -> None:
        self._congested = True

    def resume_writing(self) -> None:
        self._congested = False
        self.drained()

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_deadline()
        if self._slot:
            self._slot.release()
        self._lose()
