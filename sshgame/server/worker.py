"""One process of `--workers N`. Its standard input is a socket to the supervisor."""

import asyncio
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec
import uvloop

from sshgame.config import Settings, SettingsError, StateFolder
from sshgame.logs import logging_as
from sshgame.outside_games import load_outside_games
from sshgame.server.launch import ServeOptions, prepare_launch
from sshgame.server.lifecycle import run_server
from sshgame.server.supervisor import ALIVE_SECONDS, RELOAD_REQUEST, STILL_STARTING, WorkerConfig


def _report(line: str = "") -> None:
    with suppress(OSError):
        os.write(sys.stdin.fileno(), f"{line}\n".encode(errors="replace"))


def _keep_reporting() -> None:
    """From the event loop, so that the supervisor hears of it if the loop is stuck."""
    _report()
    asyncio.get_running_loop().call_later(ALIVE_SECONDS, _keep_reporting)


def _stop_when_orphaned() -> None:
    with suppress(OSError):
        os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


def _share_of(settings: Settings, number: int) -> Settings:
    return msgspec.structs.replace(
        settings,
        computer_cores=settings.computer_cores / settings.workers,
        metrics_port=settings.metrics_port + number if settings.metrics_port else 0,
    )


def _work(worker_config: WorkerConfig) -> None:
    settings_file = Path(worker_config.config) if worker_config.config else None
    options = ServeOptions(
        StateFolder(Path(worker_config.state)), settings_file, worker_config.flags
    )
    passed = [
        (name, socket.socket(fileno=descriptor)) for name, descriptor in worker_config.sockets
    ]
    for _, listener in passed:
        listener.set_inheritable(False)
    launch = prepare_launch(options, worker_config.settings, passed)
    launch = replace(
        launch,
        settings=_share_of(launch.settings, worker_config.number),
        reload_other_workers=lambda: _report(RELOAD_REQUEST),
        still_starting=lambda: _report(STILL_STARTING),
    )
    uvloop.run(run_server(launch, _keep_reporting))


def main() -> None:
    if not (line := sys.stdin.buffer.readline()):
        return
    worker_config = msgspec.json.decode(line, type=WorkerConfig)
    threading.Thread(target=_stop_when_orphaned, name="orphan", daemon=True).start()
    with logging_as(worker_config.settings.log_format):
        try:
            load_outside_games()
            _work(worker_config)
        except SettingsError as error:
            _report(str(error))
            sys.exit(1)


if __name__ == "__main__":
    main()
