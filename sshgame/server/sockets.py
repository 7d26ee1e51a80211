"""What the operator's sockets share. Those in data/ are 0600, in a folder that is 0700."""

import asyncio
import fcntl
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sshgame.config import SettingsError, StateFolder, socket_address


@contextmanager
def listen_privately(path: Path, mode: int = 0o600) -> Iterator[socket.socket]:
    """Yield a socket bound at the path, in place of any that is there. Raises OSError."""
    with socket.socket(socket.AF_UNIX) as listener:
        path.unlink(missing_ok=True)
        with socket_address(path) as address:
            listener.bind(address)
        try:
            path.chmod(mode)
            yield listener
        finally:
            path.unlink(missing_ok=True)


@contextmanager
def socket_errors(state: StateFolder) -> Iterator[None]:
    """Turn an OSError into a SettingsError."""
    try:
        yield
    except OSError as error:
        raise SettingsError(
            f"Cannot make the admin socket in {state.data}: {error.strerror}. "
            "Mend that, or choose another folder with --state-dir."
        ) from error


def try_lock(descriptor: int) -> bool:
    """Return whether this process now holds the file's lock."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


async def send_answer(writer: asyncio.StreamWriter, answer: bytes) -> None:
    """Does nothing if the connection has been lost already. Raises OSError if it is lost now."""
    # uvloop would raise RuntimeError.
    if not writer.is_closing():
        writer.write(answer)
        await writer.drain()


def has_network() -> bool:
    """A unit's sandbox may allow only UNIX sockets."""
    for family in (socket.AF_INET, socket.AF_INET6):
        with suppress(OSError), socket.socket(family):
            return True
    return False
