"""The operator's end of `sshgame admin events`."""

import json
import selectors
import socket
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from sshgame.admin.control.client import AdminError, ask
from sshgame.config import StateFolder, socket_address

LOOK_FOR_WORKERS_SECONDS = 1.0

_FAILURES = {
    "too_many_followers": "Too many programs follow the events. Stop one.",
    "follower_too_slow": "The events were read too slowly, and some were lost.",
}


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
                raise AdminError("The server has stopped, or is from a release without events.")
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
