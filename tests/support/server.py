"""The real server, in a process of its own.

with Server(tmp_path, settings={"guests": False, "limits": {"connections": 2}}) as server:
    server.port, server.log(), server.kill(), server.start(), server.reload(), server.stop()

Leaving the block fails the test if the server logged a traceback, unless `expect_errors` is set.
"""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60
LOOPBACK = ("127.0.0.0/8", "::1/128")


def wait_until(condition, explain=lambda: "", seconds=PATIENCE):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Timed out.\n{explain()}"
        time.sleep(0.01)
    return found


def reserve_port():
    """Return a free port. For a minute the kernel gives it only to whoever asks for it by number.

    That is how long a connection lingers at the end that closed first.
    """
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_connection(listener.getsockname()),
    ):
        listener.accept()[0].close()
        return listener.getsockname()[1]


def clean_environment(**extra):
    foreign = ("SSHGAME_", "SSH_", "LISTEN_", "NOTIFY_", "STATE_DIRECTORY", "JOURNAL_", "LC_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    return kept | extra


def as_toml(settings):
    """JSON's strings, numbers, booleans and lists are TOML's too."""
    flat = {name: value for name, value in settings.items() if not isinstance(value, dict)}
    flat |= {f"limits.{name}": value for name, value in settings.get("limits", {}).items()}
    return "".join(f"{name} = {json.dumps(value)}\n" for name, value in flat.items())


class Server:
    def __init__(
        self,
        folder,
        *,
        settings=None,
        database=None,
        arguments=(),
        environ=None,
        host="127.0.0.1",
        program=(sys.executable, "-m", "sshgame"),
        expect_errors=False,
    ):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.state = self.folder / "state"
        self.config = self.folder / "sshgame.toml"
        self.host = host
        self.port = 0
        self.program = list(program)
        self.arguments = [*arguments, *(["--database", database] if database else [])]
        self.environ = clean_environment(**(environ or {}))
        self.expect_errors = expect_errors
        self.process = None
        self._output = self.folder / "server.out"
        self._log = self.folder / "server.log"
        self.configure(settings or {})

    def __enter__(self):
        return self.start()

    def __exit__(self, failure, *_):
        try:
            self.stop()
        finally:
            self.kill()
        if failure:
            lines = self.log().splitlines()
            errors = [line.replace("\\n", "\n") for line in lines[:-30] if "Traceback" in line]
            print(*errors[:3], *lines[-30:], sep="\n")
        elif not self.expect_errors:
            assert "Traceback" not in self.log(), self.log().replace("\\n", "\n")

    def configure(self, settings):
        """Every test comes from loopback, so that is exempt unless the settings say otherwise."""
        limits = {"exempt_addresses": LOOPBACK, **settings.get("limits", {})}
        self.config.write_text(as_toml({**settings, "limits": limits}))

    def launch(self, **popen):
        """Start the process without waiting for it."""
        command = [*self.program, "serve", "--host", self.host, "--port", self.port]
        command += ["--state-dir", self.state, "--config", self.config, *self.arguments]
        with self._output.open("wb") as output, self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [str(word) for word in command],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=log,
                env=self.environ,
                cwd=self.folder,
                start_new_session=True,
                **popen,
            )

    def start(self, **popen):
        """After a stop or a kill, on the same port and state."""
        self.launch(**popen)
        try:
            wait_until(lambda: "(ED25519)\n" in self.output() or not self.running, self.log)
            assert self.running, self.log()
        except BaseException:
            self.kill()
            raise
        if found := re.search(r"To play: ssh -p (\d+)", self.output()):
            self.port = int(found[1])
        return self

    def fail_to_start(self):
        """Return the one line that it printed."""
        before = len(self.log())
        self.launch()
        try:
            assert self.process.wait(PATIENCE) == 1
        finally:
            self.kill()
        (line,) = self.log()[before:].splitlines()
        return line

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def pid(self):
        return self.process.pid

    def stop(self, how=signal.SIGTERM):
        """Return its exit status."""
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def kill(self):
        if self.running:
            self.stop(signal.SIGKILL)

    def reload(self, settings=None):
        """Return the log's line about it."""
        if settings is not None:
            self.configure(settings)
        before = len(self.log())
        self.process.send_signal(signal.SIGHUP)
        return self.logs(r" reload(ed|_refused)\b", since=before)

    def output(self):
        return self._output.read_text()

    def log(self):
        return self._log.read_text() if self._log.exists() else ""

    def logs(self, pattern, since=0):
        """Wait for a line that matches, and return it."""
        line = re.compile(f"^.*(?:{pattern}).*$", re.MULTILINE)
        return wait_until(lambda: line.search(self.log()[since:]), self.log)[0]

    def command(self, *arguments):
        """Run `sshgame ARGUMENTS --state-dir ...`, such as an admin command."""
        command = [*self.program, *arguments, "--state-dir", str(self.state)]
        return subprocess.run(
            command, capture_output=True, text=True, env=self.environ, timeout=PATIENCE
        )
