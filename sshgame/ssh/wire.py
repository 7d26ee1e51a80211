"""Between a socket and asyncssh: takes input a little at a time, so no client holds the loop."""

import asyncio
import time
from typing import cast

from sshgame.ssh.internals import Connection
from sshgame.ssh.login import Login

READ_BYTES = 2048
BYTES_PER_PACKET = 4096
"""This many bytes cost as much as one more packet."""
CONGESTED_BYTES = 32 * 1024
BURST_SECONDS = 1.0

# Each read is used up before the next begins, so all connections share one buffer.
_buffer = memoryview(bytearray(READ_BYTES))


class Pace:
    """Stops reading for a while when a client has sent more than its share."""

    __slots__ = ("_paid_until", "_timer", "_transport", "_wanted")

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._paid_until = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._wanted = True

    def charge(self, packets: int, size: int, per_second: float) -> None:
        now = time.monotonic()
        cost = (packets + size / BYTES_PER_PACKET) / per_second
        self._paid_until = max(self._paid_until, now) + cost
        wait = self._paid_until - now - BURST_SECONDS
        # After a full read there is more, and others have their turn first.
        if (wait > 0 or size == READ_BYTES) and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(max(wait, 0), self._resume)
            self._apply()

    def want(self, reading: bool) -> None:
        self._wanted = reading
        self._apply()

    def _resume(self) -> None:
        self._timer = None
        self._apply()

    def _apply(self) -> None:
        if self._transport.is_closing():
            return
        if self._wanted and not self._timer:
            self._transport.resume_reading()
        else:
            self._transport.pause_reading()


class PacedProtocol(asyncio.BufferedProtocol):
    transport: asyncio.Transport
    pace: Pace

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(CONGESTED_BYTES)
        self.pace = Pace(self.transport)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.take(bytes(_buffer[:nbytes]))

    def take(self, data: bytes) -> None:
        raise NotImplementedError


class Wire(PacedProtocol):
    def __init__(self, connection: Connection, login: Login) -> None:
        self._connection = connection
        self._login = login

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._connection.connection_made(transport)

    def take(self, data: bytes) -> None:
        connection = self._connection
        connection.data_received(data)
        packets, connection.packets_received = connection.packets_received, 0
        terminal = all(line.terminal for line in self._login.lines)
        allowed = self._login.server.packets_per_second(terminal=terminal)
        self.pace.charge(packets, len(data), allowed)

    def pause_writing(self) -> None:
        self._connection.congested = True

    def resume_writing(self) -> None:
        self._connection.congested = False
        self._login.drained()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)
