"""`sshgame play`: join this terminal to the server on this machine, as this UNIX user.

It may run at every login, so it imports only what the relay does.
"""

import os
import signal
import socket
import stat
import sys
from functools import partial

from sshgame import relay

DEFAULT_SOCKET = "/run/sshgame-play.sock"
SOCKET_VARIABLE = "SSHGAME_LOCAL_SOCKET"


class UntrustedServer(Exception):
    """The text is a sentence for the player."""


def _connect(path: str) -> socket.socket:
    """Raises OSError, or UntrustedServer before anything has been sent."""
    server = relay.connect(path)
    folder = os.stat(os.path.dirname(path) or ".")  # noqa: PTH116, PTH120 - pathlib is slow to import
    shared = folder.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    uid = relay.peer_uid(server)
    if shared and uid not in (0, os.geteuid(), folder.st_uid):
        server.close()
        raise UntrustedServer(
            f"Not connecting: others can write to the folder of {path}, and the uid {uid} that "
            "listens there does not own it. The operator should use a folder of their own."
        )
    return server


def _time_zone() -> str:
    """Return $TZ, or else the machine's zone. One that keeps UTC says nothing of its users."""
    if name := os.environ.get("TZ"):
        return name.removeprefix(":").rpartition("zoneinfo/")[2]
    name = os.path.realpath("/etc/localtime").partition("zoneinfo/")[2]
    return "" if name.startswith(("Etc/", "UTC")) else name


def play(socket_path: str | None, words: list[str]) -> int:
    """Run an SSH command, or with no words the lobby. Return the exit status."""
    path = socket_path or os.environ.get(SOCKET_VARIABLE, "").strip() or DEFAULT_SOCKET
    command = os.fsencode(" ".join(words)).decode(errors="replace")[: relay.LONGEST_COMMAND]
    terminal = os.isatty(0) and os.isatty(1)
    for stop in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        # As an exception, so that the terminal is put back. One that nohup ignores stays ignored.
        if signal.getsignal(stop) is not signal.SIG_IGN:
            signal.signal(stop, lambda number, _frame: sys.exit(128 + number))
    try:
        server = _connect(path)
        fields: dict[str, object] = {"command": command, "time_zone": _time_zone()[:100]}
        return relay.Client(partial(_connect, path), fields, terminal).run(server)
    except UntrustedServer as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(
            f"No game answers at {path} ({error.strerror or error}). "
            "If its socket is elsewhere, give it with --socket.",
            file=sys.stderr,
        )
    return 1
