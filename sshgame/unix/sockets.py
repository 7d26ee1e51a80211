"""Opening the UNIX sockets for the relay and for `sshgame play`."""

import grp
import logging
import os
import pwd
import socket
import stat
from contextlib import suppress
from pathlib import Path

from sshgame.config import SettingsError
from sshgame.gateway.listening import BACKLOG

log = logging.getLogger(__name__)


def relay_account(name: str) -> pwd.struct_passwd:
    """Raises SettingsError if there is no such account."""
    try:
        return pwd.getpwnam(name)
    except (KeyError, ValueError):
        raise SettingsError(
            f"There is no account {name!r} on this machine. Make it, or correct relay_user."
        ) from None


def require_group(setting: str, name: str) -> None:
    """Raise SettingsError unless the name is empty or a group's."""
    try:
        if name:
            grp.getgrnam(name)
    except (KeyError, ValueError):
        raise SettingsError(
            f"There is no group {name!r} on this machine. Make it, or correct {setting}."
        ) from None


def listen_for_relay(path: Path, account: pwd.struct_passwd) -> socket.socket:
    """Return a listening socket that the account can open. Raises SettingsError."""
    try:
        return _listen(path, account.pw_gid)
    except OSError as error:
        raise SettingsError(
            f"Cannot listen for the relay at {path}: {error.strerror or error}. "
            f"Set relay_socket to a short path that this user can write and {account.pw_name} "
            "can reach."
        ) from None


def listen_for_local_users(path: Path) -> socket.socket:
    """Return a listening socket that anyone can open. Raises SettingsError.

    Someone outside local_group is then told so, in place of "Permission denied".
    """
    try:
        listener = _listen(path, None)
    except OSError as error:
        raise SettingsError(
            f"Cannot listen for sshgame play at {path}: {error.strerror or error}. "
            "Set local_socket to a short path in a folder of this user's. Under systemd, "
            "enable sshgame-play.socket."
        ) from None
    folder = path.parent.stat()
    if folder.st_mode & (stat.S_IWGRP | stat.S_IWOTH) and os.geteuid() not in (0, folder.st_uid):
        # `sshgame play` cannot tell this server from anyone else's there, and will refuse it.
        log.warning("local_socket_in_shared_folder", extra={"fields": {"folder": path.parent}})
    return listener


def _listen(path: Path, group_id: int | None) -> socket.socket:
    listener = socket.socket(socket.AF_UNIX)
    try:
        if os.path.lexists(path) and stat.S_ISSOCK(path.lstat().st_mode):
            with socket.socket(socket.AF_UNIX) as probe, suppress(ConnectionRefusedError):
                probe.connect(str(path))
                raise OSError("another server listens there")
            path.unlink()
        listener.bind(str(path))
        mode = 0o666
        if group_id is not None:
            # Not allowed outside that group. The check of the peer's uid still keeps others out.
            with suppress(PermissionError):
                os.chown(path, -1, group_id)
                mode = 0o660
        path.chmod(mode)
        listener.listen(BACKLOG)
    except OSError:
        listener.close()
        raise
    return listener
