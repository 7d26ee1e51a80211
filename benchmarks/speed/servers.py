"""Starting the three servers, and reading their CPU time and memory from outside."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from tests.support.server import ROOT, Server, wait_until

BUBBLE_TEA = "golang-github-charmbracelet-bubbletea-dev"
DEBIAN_GOPATH = Path("/usr/share/gocode")


class Running(NamedTuple):
    pid: int
    port: int

    def cpu(self) -> float:
        """Seconds, over all its threads. This is Linux's id for a process's CPU clock."""
        return time.clock_gettime((~self.pid << 3) | 2)

    def memory(self) -> int:
        return psutil.Process(self.pid).memory_info().rss

    def children(self) -> int:
        return len(psutil.Process(self.pid).children())


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="sshgame-speed-") as folder:
        yield Path(folder)


@contextmanager
def game(**how: Any) -> Iterator[Running]:
    with scratch() as folder, Server(folder, **how) as server:
        yield Running(server.pid, server.port)


@contextmanager
def instrumented(**how: Any) -> Iterator[tuple[Running, Callable[..., dict[str, float]]]]:
    """The game, and a function that returns the report of `instrumented.py`."""
    program = (sys.executable, "-m", "benchmarks.speed.instrumented")
    with (
        scratch() as folder,
        Server(folder, program=program, environ={"PYTHONPATH": str(ROOT)}, **how) as server,
    ):

        def reports() -> list[str]:
            return re.findall("^report=(.*)\n", server.output(), re.MULTILINE)

        def ask(*, collect: bool = False) -> dict[str, float]:
            before = len(reports())
            server.process.send_signal(signal.SIGUSR1 if collect else signal.SIGUSR2)
            return json.loads(wait_until(lambda: reports()[before:])[0])

        yield Running(server.pid, server.port), ask


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _reference(*command: str) -> Iterator[Running]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    words = [word.format(port=port) for word in command]
    with subprocess.Popen(words, cwd=ROOT, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: _listening(port))
            yield Running(process.pid, port)
        finally:
            process.kill()


@contextmanager
def floor() -> Iterator[Running]:
    with _reference(sys.executable, "-m", "benchmarks.speed.floor", "{port}") as running:
        yield running


def peer_version() -> str | None:
    """None where it cannot be built."""
    if not (shutil.which("go") and (DEBIAN_GOPATH / "src/github.com/gliderlabs/ssh").exists()):
        return None
    query = ["dpkg-query", "--show", "--showformat=${source:Upstream-Version}", BUBBLE_TEA]
    return subprocess.run(query, capture_output=True, text=True).stdout or None


@contextmanager
def peer() -> Iterator[Running]:
    with scratch() as folder:
        subprocess.run(
            ["go", "build", "-o", folder / "peer", Path(__file__).parent / "peer/main.go"],
            env=os.environ | {"GO111MODULE": "off", "GOPATH": str(DEBIAN_GOPATH)},
            check=True,
        )
        with _reference(str(folder / "peer"), "127.0.0.1:{port}") as running:
            yield running
