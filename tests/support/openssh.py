"""Real SSH clients, cut off from the user's own configuration, agent and known hosts.

key = make_key(tmp_path / "ada")
run_ssh(server, "status", key=key)                  # .returncode, .stdout, .stderr
with Terminal(server, key=key) as ada:              # OpenSSH on a pty, read through pyte
    ada.sees("Quick match"); ada.press("down", "enter"); ada.text; ada.resize(40, 20)
with Piped(server, "api", key=key) as bot:          # OpenSSH on pipes
    bot.send({"type": "seek", "game": "salvo"}); bot.expect("waiting"); bot.sees("text")
async with Light(server, "api", key=key) as bot:    # asyncssh: cheap, for many at once
    bot.send(...); await bot.expect("view", phase="play")

A `server` is anything with a `port`.
"""

import asyncio
import fcntl
import json
import os
import pty
import shutil
import signal
import struct
import subprocess
import termios
import threading
import time
import warnings
from contextlib import suppress
from pathlib import Path

import pyte
import pytest

from tests.support.server import PATIENCE, clean_environment, wait_until

with warnings.catch_warnings(action="ignore"):
    import asyncssh

HOST = "127.0.0.1"
# Two Enters any closer are taken for one key that is held down.
ENTER_GAP = 0.15
KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "enter": "\r",
    "space": " ",
    "tab": "\t",
    "escape": "\x1b",
    "backspace": "\x7f",
    "ctrl+c": "\x03",
}


def need(program):
    path = shutil.which(program, path=f"{os.environ['PATH']}:/usr/sbin")
    if not path:
        pytest.skip(f"{program} is not installed")
    return path


def make_key(path, algorithm="ssh-ed25519", **options):
    """Write a private key at `path`, with its .pub beside it."""
    path = Path(path)
    key = asyncssh.generate_private_key(algorithm, **options)
    path.touch(0o600)
    path.write_bytes(key.export_private_key())
    Path(f"{path}.pub").write_bytes(key.export_public_key())
    return path


def fingerprint(key):
    return asyncssh.read_private_key(key).get_fingerprint()


def ssh_command(server, command="", *, key=None, user="play", options=(), host=HOST):
    """`options` are more of ssh's own arguments, and win over ours."""
    settings = [
        "StrictHostKeyChecking=no",
        "UserKnownHostsFile=/dev/null",
        "LogLevel=ERROR",
        "GlobalKnownHostsFile=/dev/null",
        "IdentityAgent=none",
        "IdentitiesOnly=yes",
        f"IdentityFile={key or 'none'}",
        "SendEnv=COLORTERM NO_COLOR LANG",
        "EscapeChar=none",
        # OpenSSH 9 prefers a slow exchange that the game's own server does not offer.
        "KexAlgorithms=-sntrup*",
    ]
    words = [need("ssh"), "-F", "/dev/null", *options, *(f"-o{setting}" for setting in settings)]
    return [*words, "-p", str(server.port), "-l", user, "--", host, *([command] if command else [])]


def run_ssh(server, command="", *, stdin="", **how):
    return subprocess.run(
        ssh_command(server, command, **how),
        input=stdin,
        capture_output=True,
        text=True,
        env=clean_environment(),
        timeout=PATIENCE,
        start_new_session=True,
    )


def as_line(message):
    if isinstance(message, bytes):
        return message
    return f"{message if isinstance(message, str) else json.dumps(message)}\n".encode()


def is_message(message, kind, fields):
    return message["type"] == kind and all(message.get(k) == v for k, v in fields.items())


class _Client:
    """A client process, whose output threads gather."""

    def _gather(self, descriptor, into):
        def gather():
            with suppress(OSError):
                while data := os.read(descriptor, 65536):
                    into.extend(data)

        self._readers.append(threading.Thread(target=gather, daemon=True))
        self._readers[-1].start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def until(self, condition):
        """Fails at once if the client has ended without it coming true."""

        def check():
            ended = not any(reader.is_alive() for reader in self._readers)
            found = condition()
            assert found or not ended, f"The client has ended.\n{self._shown()}"
            return found

        return wait_until(check, self._shown)

    def wait(self):
        """Return the exit status, once all the output is in."""
        wait_until(lambda: self.process.poll() is not None, self._shown)
        for reader in self._readers:
            reader.join(PATIENCE)
        return self.process.returncode

    def freeze(self):
        """Stop reading and answering, with the connection still open."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def kill(self):
        self.process.kill()
        self.wait()


class Terminal(_Client):
    def __init__(
        self, server, command="", *, size=(80, 24), term="xterm-256color", environ=None, **how
    ):
        """`term=None` leaves TERM unset. `argv=` runs another client in place of OpenSSH."""
        how["options"] = ["-t", *how.get("options", ())]
        argv = how.pop("argv", None) or ssh_command(server, command, **how)
        env = clean_environment(LANG="C.UTF-8")
        for name in ("TERM", "COLORTERM", "NO_COLOR"):
            env.pop(name, None)
        env |= ({"TERM": term} if term else {}) | (environ or {})
        self.output = bytearray()
        self._screen = pyte.Screen(size[0] or 80, size[1] or 24)
        self._stream = pyte.ByteStream(self._screen)
        self._fed, self._last_key, self._readers = 0, None, []
        self._pty, terminal = pty.openpty()
        self._set_size(*size)
        self.process = subprocess.Popen(
            argv, stdin=terminal, stdout=terminal, stderr=terminal, env=env, start_new_session=True
        )
        os.close(terminal)
        self._gather(self._pty, self.output)

    def close(self):
        self.kill()
        if self._pty is not None:
            os.close(self._pty)
            self._pty = None

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._pty, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def resize(self, columns, rows):
        self.screen.resize(min(rows, 200) or 24, min(columns, 400) or 80)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    @property
    def screen(self):
        fresh = bytes(self.output[self._fed :])
        self._fed += len(fresh)
        self._stream.feed(fresh)
        return self._screen

    @property
    def cells(self):
        screen = self.screen
        return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]

    @property
    def lines(self):
        return ["".join(cell.data for cell in row) for row in self.cells]

    @property
    def text(self):
        return "\n".join(self.lines)

    def _shown(self):
        return self.text

    def send(self, data):
        data = data.encode() if isinstance(data, str) else data
        while data:
            data = data[os.write(self._pty, data) :]

    def press(self, *keys):
        """Each is the name of a key, or text to type."""
        for key in keys:
            # Counted from now, since the server may have read the last one only just.
            if key == self._last_key == "enter":
                time.sleep(ENTER_GAP)
            self.send(KEYS.get(key, key))
            self._last_key = key

    def sees(self, *texts):
        """Wait for any of them, and return it."""
        checked = -1

        def shown():
            nonlocal checked
            if checked == len(self.output):
                return None
            checked, screen = len(self.output), self.text
            return next((text for text in texts if text in screen), None)

        return self.until(shown)

    def loses_sight_of(self, text):
        self.until(lambda: text not in self.text)


class Piped(_Client):
    def __init__(self, server, command="", *, argv=None, environ=None, **how):
        self.output, self.errors, self._readers, self._read = bytearray(), bytearray(), [], 0
        self.process = subprocess.Popen(
            argv or ssh_command(server, command, **how),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=clean_environment(**(environ or {})),
            start_new_session=True,
        )
        self._gather(self.process.stdout.fileno(), self.output)
        self._gather(self.process.stderr.fileno(), self.errors)

    def close(self):
        self.kill()
        for pipe in (self.process.stdin, self.process.stdout, self.process.stderr):
            pipe.close()

    def _shown(self):
        return (self.output[-3000:] + self.errors).decode(errors="replace")

    def send(self, message):
        """A dict goes as JSON and text as a line. Bytes go as they are."""
        self.process.stdin.write(as_line(message))

    def end_input(self):
        self.process.stdin.close()

    def line(self):
        end = self.until(lambda: self.output.find(b"\n", self._read) + 1)
        start, self._read = self._read, end
        return self.output[start:end].decode().rstrip("\r\n")

    def sees(self, text):
        """Read up to the next line that holds it, and return that line."""
        while text not in (line := self.line()):
            pass
        return line

    def expect(self, kind, **fields):
        """Read up to the next JSON message of this type with these values, and return it."""
        while not is_message(message := json.loads(self.line()), kind, fields):
            pass
        return message


def connect(server, *, key=None, user="play", host=HOST, **options):
    """An asyncssh connection. `local_addr=("127.0.0.2", 0)` comes from another address."""
    defaults = {
        "client_keys": [key] if key else None,
        "kbdint_auth": True,
        # asyncssh tries keyboard-interactive only if it has a password, which is never asked for.
        "password": "",
        "encryption_algs": ["aes128-gcm@openssh.com"],
        **dict.fromkeys(["config", "known_hosts", "agent_path", "gss_host", "x509_trusted_certs"]),
    }
    return asyncssh.connect(host, server.port, username=user, **(defaults | options))


class Light:
    """As `Piped`, but asynchronous and in this process. Reading past the end raises EOFError."""

    def __init__(self, server, command="api", *, term=None, **how):
        self._server, self._command, self._term, self._how = server, command, term, how

    async def open(self):
        self.connection = await connect(self._server, **self._how)
        try:
            self.process = await self.connection.create_process(
                self._command or None, encoding=None, term_type=self._term, term_size=(80, 24)
            )
        except BaseException:
            self.cut()
            raise
        return self

    __aenter__ = open

    async def __aexit__(self, *_):
        self.cut()
        await self.connection.wait_closed()

    def cut(self):
        self.connection.abort()

    def send(self, message):
        self.process.stdin.write(as_line(message))

    async def line(self):
        line = await asyncio.wait_for(self.process.stdout.readline(), PATIENCE)
        if not line:
            raise EOFError
        return line.decode().rstrip("\r\n")

    async def sees(self, text):
        while text not in (line := await self.line()):
            pass
        return line

    async def receive(self):
        return json.loads(await self.line())

    async def expect(self, kind, **fields):
        while not is_message(message := await self.receive(), kind, fields):
            pass
        return message
