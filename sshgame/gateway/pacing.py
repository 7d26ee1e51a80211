"""Takes a socket's input a little at a time, so that no client holds the event loop."""

import asyncio
import time
from typing import cast

from sshgame.token_bucket import TokenBucket

READ_BYTES = 2048
BYTES_PER_PACKET = 4096
"""This many bytes cost as much as one more packet."""
CONGESTED_BYTES = 32 * 1024
BURST_SECONDS = 1.0

# Each read is used up before the next begins, so all connections share one buffer.
_buffer = memoryview(bytearray(READ_BYTES))


class ReadPacer:
    """Stops reading for a while when a client has sent more than its share."""

    __slots__ = ("_bucket", "_timer", "_transport", "_wanted")

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._bucket = TokenBucket(BURST_SECONDS, 1, time.monotonic())
        """Holds seconds, since the allowance of packets changes with the client's channels."""
        self._timer: asyncio.TimerHandle | None = None
        self._wanted = True

    def charge(self, packets: float, size: int, per_second: float) -> None:
        """Count `size` bytes in `packets` against an allowance of packets `per_second`."""
        now = time.monotonic()
        self._bucket.spend((packets + size / BYTES_PER_PACKET) / per_second, now)
        wait = self._bucket.wait(now)
        # After a full read there is more, and others have their turn first.
        if (wait > 0 or size == READ_BYTES) and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(wait, self._resume)
            self._apply()

    def want(self, reading: bool) -> None:
        """Say whether there is room for more input. The allowance applies either way."""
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
    pacer: ReadPacer

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(CONGESTED_BYTES)
        self.pacer = ReadPacer(self.transport)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.handle_input(bytes(_buffer[:nbytes]))

    def handle_input(self, data: bytes) -> None:
        """Handle one read, and charge the pacer for it."""
        raise NotImplementedError
