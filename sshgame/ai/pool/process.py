"""The server's end of one worker process."""

import asyncio
import os
import pickle
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from sshgame.ai.pool.messages import HEADER, Reply, Request, frame

_NICENESS = 10
"""Not the full 19, at which a busy server would leave a worker too little time even to start."""
_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class WorkerProcess:
    def __init__(
        self,
        process: subprocess.Popen[bytes],
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
    ) -> None:
        self._process = process
        self._reader = reader
        self._writer = writer

    @classmethod
    async def start(cls) -> "WorkerProcess":
        """Return a new worker. Raises OSError."""
        ours, theirs = socket.socketpair()
        with theirs:
            reader, writer = await asyncio.open_unix_connection(sock=ours)
            try:
                # Not the loop's own subprocesses: those fork the whole server on its one thread.
                process = await asyncio.to_thread(_spawn, theirs)
            except OSError:
                writer.close()
                raise
        return cls(process, reader, writer)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    async def ask(self, request: Request) -> Reply:
        """Return the worker's reply. Raises OSError or EOFError if the worker has died."""
        self._writer.write(frame(request))
        (length,) = HEADER.unpack(await self._reader.readexactly(HEADER.size))
        reply: Reply = pickle.loads(await self._reader.readexactly(length))
        return reply

    def kill(self) -> None:
        self._process.kill()

    async def end(self) -> None:
        self.kill()
        self._writer.close()
        await asyncio.to_thread(self._process.wait)


def _spawn(channel: socket.socket) -> subprocess.Popen[bytes]:
    # The worker must run this very copy of the package, wherever the server was started.
    paths = [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH", "")]
    # Settings stay behind: a worker has no use for the database's password.
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("SSHGAME_")
    }
    environment |= dict.fromkeys(_ONE_THREAD, "1")
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "sshgame.ai.pool.worker"],
        stdin=channel.fileno(),
        stdout=subprocess.DEVNULL,
        env=environment,
        # Its own group escapes the terminal's Ctrl+C. Its own session would too, but Linux
        # then schedules it as an equal of the server, whatever its priority.
        process_group=0,
    )
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS)
    return process
