"""Telling a client why it may not connect, without the cost of a key exchange."""

import asyncio
import socket
import struct
from contextlib import suppress

import asyncssh

from sshgame.ssh.options import VERSION

MOST_LINGERING = 16
LINGER_SECONDS = 2


def _disconnect_message(message: str) -> bytes:
    """Our version, and a disconnect message in the clear (RFC 4253), which clients print."""
    text = message.encode()
    payload = struct.pack(
        f">BII{len(text)}sI", 1, asyncssh.DISC_TOO_MANY_CONNECTIONS, len(text), text, 0
    )
    padding = 4 + -(len(payload) + 9) % 8
    packet = struct.pack(">IB", len(payload) + padding + 1, padding) + payload + bytes(padding)
    return f"SSH-2.0-{VERSION}\r\n".encode() + packet


class EarlyRejection:
    """Holds a few refused sockets open for a moment: a reset would wipe out the message."""

    def __init__(self) -> None:
        self._lingering: dict[socket.socket, asyncio.TimerHandle] = {}

    def reject(self, client: socket.socket, message: str) -> None:
        """Send the message, and take charge of closing the socket."""
        with suppress(OSError):
            client.send(_disconnect_message(message))
            client.shutdown(socket.SHUT_WR)
        loop = asyncio.get_running_loop()
        self._lingering[client] = loop.call_later(LINGER_SECONDS, self._drop, client)
        if len(self._lingering) > MOST_LINGERING:
            self._drop(next(iter(self._lingering)))

    def _drop(self, client: socket.socket) -> None:
        self._lingering.pop(client).cancel()
        client.close()

    def close(self) -> None:
        for client in tuple(self._lingering):
            self._drop(client)
