"""The process that holds the listening sockets, and keeps N servers on them."""

import asyncio
import logging
import os
import signal
import socket
import sys
from contextlib import closing, suppress

import msgspec
from msgspec.structs import replace

from sshgame.config import NEED_RESTART, Settings, SettingsError
from sshgame.server.launch import Launch
from sshgame.server.systemd import notify_systemd

log = logging.getLogger(__name__)

SILENCE_SECONDS = 60
STOP_SECONDS = 45
SHORTEST_PAUSE, LONGEST_PAUSE = 0.2, 10.0
ALIVE_SECONDS = 5
"""How often a worker tells the supervisor that it is serving."""
RELOAD_REQUEST = "reload"
"""The line by which a worker passes on `sshgame admin reload`."""
STILL_STARTING = "starting"
"""The line by which a worker says that it is still opening the database."""


class WorkerConfig(msgspec.Struct):
    """Sent down a socket, because anyone can read a command line and this holds a password."""

    number: int
    state: str
    config: str | None
    flags: dict[str, object]
    settings: Settings
    sockets: list[tuple[str, int]]


def require_shared_store(settings: Settings) -> None:
    """Raise SettingsError if several workers would have to share a SQLite file."""
    if settings.workers > 1 and not settings.database:
        raise SettingsError(
            f"{settings.workers} workers need PostgreSQL, because a SQLite file belongs to one "
            "process. Add --database postgresql://USER@HOST/DATABASE (see docs/operating.md), or "
            "run one worker."
        )


class Supervisor:
    """A worker sends empty lines while it serves, or one line that says why it cannot start."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self._settings = launch.requested_settings
        self._serving: dict[int, asyncio.subprocess.Process] = {}
        self._reloads = 0
        self._all_ready = asyncio.Event()
        self._stopping = asyncio.Event()

    async def run(self) -> None:
        """Until told to stop. Raises SettingsError if a worker cannot start the first time."""
        loop = asyncio.get_running_loop()
        for stop in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(stop, self._stopping.set)
        loop.add_signal_handler(signal.SIGHUP, self._reload)
        try:
            async with asyncio.TaskGroup() as group:
                numbers = range(self._settings.workers)
                tasks = [group.create_task(self._keep_running(number)) for number in numbers]
                tasks.append(group.create_task(self._announce()))
                await self._stopping.wait()
                # Or callers would wait in a queue that nobody serves.
                self._launch.sockets.close()
                for task in tasks:
                    task.cancel()
        except ExceptionGroup as failures:
            # Not `except*`: before Python 3.11.4 it wraps whatever is raised in a new group.
            for failure in failures.exceptions:
                if isinstance(failure, SettingsError):
                    raise failure from None
            raise

    async def _announce(self) -> None:
        await self._all_ready.wait()
        async with notify_systemd():
            self._launch.announce()
            await self._stopping.wait()

    def _reload(self) -> None:
        # Each worker reads the settings itself, and logs what is wrong with them.
        with suppress(SettingsError):
            kept = {name: getattr(self._settings, name) for name in NEED_RESTART}
            self._settings = replace(self._launch.options.read_settings(), **kept)
        self._reloads += 1
        for process in self._serving.values():
            _signal(process, signal.SIGHUP)

    async def _keep_running(self, number: int) -> None:
        loop, pause = asyncio.get_running_loop(), SHORTEST_PAUSE
        while True:
            began = loop.time()
            try:
                cause = await self._run_worker(number)
            except OSError as error:
                cause = f"Cannot run a worker: {error.strerror}."
            if self._stopping.is_set():
                return
            if not self._all_ready.is_set():
                raise SettingsError(cause)
            log.error("worker_died", extra={"fields": {"worker": number, "cause": cause}})
            lasted = loop.time() - began > LONGEST_PAUSE
            pause = SHORTEST_PAUSE if lasted else min(pause * 2, LONGEST_PAUSE)
            await asyncio.sleep(pause)

    async def _run_worker(self, number: int) -> str:
        """Return why it ended."""
        worker_config = self._config_for(number)
        ours, theirs = socket.socketpair()
        reader, writer = await asyncio.open_unix_connection(sock=ours)
        with closing(writer):
            with theirs:
                process = await asyncio.create_subprocess_exec(
                    sys.executable,
                    "-P",
                    "-m",
                    "sshgame.server.worker",
                    stdin=theirs.fileno(),
                    pass_fds=[descriptor for _, descriptor in worker_config.sockets],
                    env=_environment(),
                    start_new_session=True,
                )
            try:
                writer.write(msgspec.json.encode(worker_config) + b"\n")
                cause = await self._watch(number, process, reader)
            finally:
                self._serving.pop(number, None)
                await _stop(process)
        return cause or f"A worker ended with status {process.returncode}."

    async def _watch(
        self, number: int, process: asyncio.subprocess.Process, reader: asyncio.StreamReader
    ) -> str:
        reloads = self._reloads
        try:
            while line := await asyncio.wait_for(reader.readline(), SILENCE_SECONDS):
                said = line.decode().strip()
                if said == RELOAD_REQUEST:
                    self._reload()
                elif said == STILL_STARTING:
                    self._launch.still_starting()
                elif said:
                    return said
                elif number not in self._serving:
                    self._serving[number] = process
                    log.info(
                        "worker_ready", extra={"fields": {"worker": number, "pid": process.pid}}
                    )
                    if reloads != self._reloads:
                        _signal(process, signal.SIGHUP)
                    if len(self._serving) == self._settings.workers:
                        self._all_ready.set()
        except TimeoutError:
            _signal(process, signal.SIGKILL)
            return f"A worker was stuck for {SILENCE_SECONDS} seconds."
        except ConnectionError:
            return ""
        return ""

    def _config_for(self, number: int) -> WorkerConfig:
        options, sockets = self._launch.options, self._launch.sockets
        named = [("ssh", listener) for listener in sockets.ssh]
        named += [("web", listener) for listener in sockets.web]
        if sockets.relay:
            named.append(("relay", sockets.relay))
        if sockets.local:
            named.append(("local", sockets.local))
        if sockets.metrics and not number:
            named.append(("metrics", sockets.metrics))
        return WorkerConfig(
            number,
            str(options.state.root),
            str(options.config) if options.config else None,
            dict(options.flags),
            self._settings,
            [(name, listener.fileno()) for name, listener in named],
        )


def _environment() -> dict[str, str]:
    """systemd hears from the supervisor alone, and a worker runs the same copy of the code."""
    kept = {name: value for name, value in os.environ.items() if name != "NOTIFY_SOCKET"}
    return kept | {"PYTHONPATH": os.pathsep.join(sys.path)}


def _signal(process: asyncio.subprocess.Process, number: signal.Signals) -> None:
    # Not send_signal, which can reap the child before asyncio has its status.
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.kill(process.pid, number)


async def _stop(process: asyncio.subprocess.Process) -> None:
    _signal(process, signal.SIGTERM)
    try:
        await asyncio.wait_for(process.wait(), STOP_SECONDS)
    except TimeoutError:
        _signal(process, signal.SIGKILL)
        await process.wait()
