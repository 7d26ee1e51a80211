"""The operator's end of the admin socket."""

import json
import os
import selectors
import socket
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sshgame.installation.locations import SYSTEM_STATE
from sshgame.state_folder import StateFolder, socket_address

ANSWER_SECONDS = 60

LOOK_FOR_WORKERS_SECONDS = 1.0

_FAILURES = {
    "too_many_followers": "Too many programs follow the events. Stop one.",
    "follower_too_slow": "The events were read too slowly, and some were lost.",
}


class AdminError(Exception):
    """Its text is one line for the operator, with the cause and the cure."""


class NotRunning(AdminError):
    def __init__(self, state: StateFolder) -> None:
        installed = state.root != SYSTEM_STATE and SYSTEM_STATE.exists()
        super().__init__(
            f"No server is running with the state folder {state.root}. "
            f"Start it, or name its folder: --state-dir {SYSTEM_STATE if installed else 'FOLDER'}"
        )


def _socket_for_this_user(state: StateFolder) -> Path:
    shut_out = not os.access(state.data, os.X_OK)
    # Path.exists raises for a closed folder.
    if shut_out and os.path.exists(state.moderator_socket):  # noqa: PTH110
        return state.moderator_socket
    return state.admin_socket


def ask(state: StateFolder, command: str, **arguments: object) -> Any:
    """Return the server's answer. Raises AdminError, or NotRunning if there is no server."""
    try:
        with socket.socket(socket.AF_UNIX) as server:
            server.settimeout(ANSWER_SECONDS)
            with socket_address(_socket_for_this_user(state)) as address:
                server.connect(address)
            server.sendall(json.dumps({"command": command, **arguments}).encode() + b"\n")
            with server.makefile("rb") as lines:
                answer = json.loads(lines.readline())
    except (FileNotFoundError, NotADirectoryError, ConnectionRefusedError):
        raise NotRunning(state) from None
    except PermissionError:
        raise AdminError(
            f"You may not open {state.admin_socket}. Run this as the server's user, or with sudo."
        ) from None
    except (OSError, ValueError) as error:
        cause = error if isinstance(error, OSError) else "it hung up"
        raise AdminError(f"The server did not answer: {cause}. See its log.") from None
    if "error" in answer:
        raise AdminError(answer["error"])
    return answer["result"]


@dataclass(slots=True)
class _Worker:
    path: Path
    connection: socket.socket
    unread: bytes = b""


def follow_events(state: StateFolder) -> Iterator[str]:
    """Yield a line of JSON for each event in any worker. Ends only by raising AdminError."""
    ask(state, "about")
    with selectors.DefaultSelector() as selector, ExitStack() as stack:
        while True:
            followed = {key.data.path for key in selector.get_map().values()}
            for path in set(state.data.glob("events-*.sock")) - followed:
                if connection := _connect(path):
                    stack.enter_context(connection)
                    selector.register(connection, selectors.EVENT_READ, _Worker(path, connection))
            if not selector.get_map():
                raise AdminError("The server has stopped.")
            for key, _ in selector.select(LOOK_FOR_WORKERS_SECONDS):
                yield from _read(key.data, selector)


def _connect(path: Path) -> socket.socket | None:
    connection = socket.socket(socket.AF_UNIX)
    try:
        with socket_address(path) as address:
            connection.connect(address)
    except OSError:
        connection.close()
        return None
    return connection


def _read(worker: _Worker, selector: selectors.BaseSelector) -> Iterator[str]:
    try:
        data = worker.connection.recv(65_536)
    except OSError:
        data = b""
    if not data:
        selector.unregister(worker.connection)
        worker.connection.close()
    *lines, worker.unread = (worker.unread + data).split(b"\n")
    for line in lines:
        if failure := _FAILURES.get(json.loads(line)["event"]):
            raise AdminError(failure)
        yield line.decode()
