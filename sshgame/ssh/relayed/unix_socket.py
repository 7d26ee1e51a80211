"""The UNIX socket on which the server hears from the relay, and who is at its other end."""

import os
import pwd
import socket
import stat
import struct
import sys
from contextlib import suppress
from pathlib import Path

from sshgame.config import SettingsError
from sshgame.ssh.network.listening import BACKLOG


def peer_uid(client: socket.socket) -> int:
    """Return the uid at the other end, as the kernel reports it. Raises OSError."""
    if sys.platform == "linux":
        credentials = client.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    else:
        credentials = client.getsockopt(0, socket.LOCAL_PEERCRED, 128)
    # Second in both Linux's ucred and the BSDs' xucred.
    return int(struct.unpack_from("II", credentials)[1])


def relay_account(name: str) -> pwd.struct_passwd:
    """Raises SettingsError if there is no such account."""
    try:
        return pwd.getpwnam(name)
    except (KeyError, ValueError):
        raise SettingsError(
            f"There is no account {name!r} on this machine. Make it, or correct relay_user."
        ) from None


def listen_for_relay(path: Path, account: pwd.struct_passwd) -> socket.socket:
    """Return a listening socket that the account can open. Raises SettingsError."""
    listener = socket.socket(socket.AF_UNIX)
    try:
        if os.path.lexists(path) and stat.S_ISSOCK(path.lstat().st_mode):
            with socket.socket(socket.AF_UNIX) as probe, suppress(ConnectionRefusedError):
                probe.connect(str(path))
                raise OSError("another server listens there")
            path.unlink()
        listener.bind(str(path))
        try:
            os.chown(path, -1, account.pw_gid)
            path.chmod(0o660)
        except PermissionError:
            # Not a member of that group. The check of the peer's uid still keeps others out.
            path.chmod(0o666)
        listener.listen(BACKLOG)
    except OSError as error:
        listener.close()
        raise SettingsError(
            f"Cannot listen for the relay at {path}: {error.strerror or error}. "
            f"Set relay_socket to a short path that this user can write and {account.pw_name} "
            "can reach."
        ) from None
    return listener
