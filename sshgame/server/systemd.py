"""Telling systemd that the server is starting, ready, still alive, and stopping."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

from sshgame.server.background import in_background

EXTENSION_SECONDS = 90


def _notify(address: str, message: str) -> None:
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.setblocking(False)
        manager.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


def extend_start() -> None:
    """Outside systemd this does nothing."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        _notify(address, f"EXTEND_TIMEOUT_USEC={EXTENSION_SECONDS * 1_000_000}")


async def _feed_watchdog(address: str, environ: Mapping[str, str]) -> None:
    """On the event loop itself, so that a stuck loop is what the watchdog catches."""
    microseconds = environ.get("WATCHDOG_USEC", "")
    ours = environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
    while ours and microseconds.isdecimal() and int(microseconds):
        _notify(address, "WATCHDOG=1")
        await asyncio.sleep(int(microseconds) / 1e6 / 3)


@asynccontextmanager
async def notify_systemd(environ: Mapping[str, str] = os.environ) -> AsyncIterator[None]:
    """Enter once connections are accepted. Outside systemd this does nothing."""
    address = environ.get("NOTIFY_SOCKET")
    if not address:
        yield
        return
    _notify(address, "READY=1")
    try:
        async with in_background(_feed_watchdog(address, environ)):
            yield
    finally:
        _notify(address, "STOPPING=1")
