"""The server's end of `sshgame admin events`: its log, as JSON lines, to whoever is following.

Each worker has a socket of its own. Nothing is stored, and with no follower nothing is done.
"""

import asyncio
import itertools
import logging
import os
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from pathlib import Path

from sshgame.config import StateFolder
from sshgame.logs import Formatter
from sshgame.server.sockets import listen_privately, socket_errors, try_lock

MOST_FOLLOWERS = 16
MOST_UNREAD_BYTES = 1_048_576


@asynccontextmanager
async def event_socket(state: StateFolder) -> AsyncIterator[None]:
    """Serve followers for as long as the block lasts. Raises SettingsError."""
    followers, logger = Followers(), logging.getLogger("sshgame")
    with ExitStack() as stack:
        with socket_errors(state):
            listener = stack.enter_context(listen_privately(_free_path(state, stack)))
        server = await asyncio.start_unix_server(followers.serve, sock=listener)
        stack.callback(server.close)
        stack.callback(followers.hang_up)
        logger.addHandler(followers)
        stack.callback(logger.removeHandler, followers)
        yield


def _free_path(state: StateFolder, stack: ExitStack) -> Path:
    """A worker that replaces a dead one takes over its name, so none is left behind."""
    for number in itertools.count():
        path = state.data / f"events-{number}.sock"
        lock = os.open(path.with_suffix(".lock"), os.O_RDWR | os.O_CREAT, 0o600)
        if try_lock(lock):
            stack.callback(os.close, lock)
            break
        os.close(lock)
    return path


class Followers(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(Formatter("json"))
        self._loop = asyncio.get_running_loop()
        self._writers: set[asyncio.StreamWriter] = set()

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError):
            if len(self._writers) >= MOST_FOLLOWERS:
                self._send_to(writer, self._line("too_many_followers"))
                return
            self._writers.add(writer)
            try:
                self._send_to(writer, self._line("following"))
                await reader.read(1)
            finally:
                self._writers.discard(writer)

    def emit(self, record: logging.LogRecord) -> None:
        """Any thread may log."""
        if self._writers:
            self._loop.call_soon_threadsafe(self._send, self.format(record))

    def hang_up(self) -> None:
        for writer in self._writers:
            self._loop.call_soon(writer.close)

    def _line(self, event: str) -> str:
        return self.format(logging.makeLogRecord({"msg": event, "levelname": "INFO"}))

    def _send(self, line: str) -> None:
        for writer in tuple(self._writers):
            if writer.is_closing():
                continue
            if writer.transport.get_write_buffer_size() > MOST_UNREAD_BYTES:
                self._send_to(writer, self._line("follower_too_slow"))
                writer.close()
            else:
                self._send_to(writer, line)

    def _send_to(self, writer: asyncio.StreamWriter, line: str) -> None:
        if not writer.is_closing():
            writer.write(f"{line}\n".encode())
