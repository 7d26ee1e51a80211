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
from sshgame.server.launch import Sources, prepare_launch
from sshgame.server.service import run_service
from sshgame.server.workers import ALIVE_SECONDS, Orders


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
        metrics_port=settings.metrics_port and settings.metrics_port + number,
    )


def _work(orders: Orders) -> None:
    config = Path(orders.config) if orders.config else None
    sources = Sources(StateFolder(Path(orders.state)), config, orders.flags)
    passed = [(name, socket.socket(fileno=descriptor)) for name, descriptor in orders.sockets]
    for _, listener in passed:
        listener.set_inheritable(False)
    launch = prepare_launch(sources, orders.settings, passed)
    launch = replace(launch, settings=_share_of(launch.settings, orders.number))
    uvloop.run(run_service(launch, _keep_reporting))


def main() -> None:
    if not (line := sys.stdin.buffer.readline()):
        return
    orders = msgspec.json.decode(line, type=Orders)
    threading.Thread(target=_stop_when_orphaned, name="orphan", daemon=True).start()
    with logging_as(orders.settings.log_format):
        try:
            _work(orders)
        except SettingsError as error:
            _report(str(error))
            sys.exit(1)


if __name__ == "__main__":
    main()
