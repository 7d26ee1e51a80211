"""The ForceCommand that joins a login at the machine's own sshd to the game.

    python -I -S relay.py SOCKET

It runs once for each player, as an account that can do nothing else, so it uses only the standard
library. It tells the server which key sshd has checked, then carries bytes both ways in frames: a
letter for the kind, two bytes of length, and the body. The server believes it because the kernel
says which account is at the other end of the socket.

A server that goes away with no exit status is restarting. If it had sent a bookmark, the client
waits, connects again and hands the bookmark back. `sshgame play` uses the same client.
"""

import json
import os
import select
import signal
import socket
import struct
import sys
import termios
import time
import tty
from collections.abc import Callable
from contextlib import suppress

VERSION = 1
GREETING, DATA, ERROR, RESIZE, END, EXIT = b"G", b"D", b"E", b"R", b"Z", b"X"
READY, BOOKMARK = b"I", b"B"
"""READY asks for input."""
HEADER, SIZE = struct.Struct(">cH"), struct.Struct(">HH")
LONGEST_BODY = 0xFFFF
LONGEST_COMMAND = 1000
UNUSED_SECONDS = 30
ANSWER_SECONDS = 15
WAIT_SECONDS = 600
RETRY_SECONDS = 0.25
QUIT_KEYS = (b"q", b"Q", b"\x03", b"\x04")
VARIABLES = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
"""All that the game reads of a client's environment."""

# What a screen would have sent on leaving, had the server lived.
RESET_MODES = b"\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h"
ALTERNATE_SCREEN, MAIN_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
SAVE_TITLE, RESTORE_TITLE = b"\x1b[22;2t", b"\x1b]2;\x1b\\\x1b[23;2t"

STOPPED = "The server has stopped. Your match is safe: connect again."
NO_ANSWER = "The server does not answer. Please try again soon."
RESTARTING = "The server is restarting. Your match is safe. Waiting for it..."


def sshd_block(user: str, socket_path: object, *, closes_unused: bool) -> str:
    """For the end of sshd_config, filled in for this installation."""
    import shlex

    script = os.path.abspath(__file__)  # noqa: PTH100 - pathlib is slow to import
    command = shlex.join([sys.executable, "-I", "-S", script, str(socket_path)])
    # A connection that opens no session never reaches the game, or any of its limits.
    unused = f"    UnusedConnectionTimeout {UNUSED_SECONDS}\n" if closes_unused else ""
    # Before OpenSSH 10, DisableForwarding misses X11 and the agent.
    return f"""\
Match User {user}
    ForceCommand exec {command}
    AuthorizedKeysFile none
    AuthorizedKeysCommand /bin/echo restrict,pty %t %k
    AuthorizedKeysCommandUser {user}
    AuthenticationMethods publickey keyboard-interactive
    PubkeyAuthentication yes
    KbdInteractiveAuthentication yes
    PasswordAuthentication no
    ExposeAuthInfo yes
    AcceptEnv {" ".join(VARIABLES)}
    DisableForwarding yes
    X11Forwarding no
    AllowAgentForwarding no
    PermitTunnel no
    PermitUserRC no
    PermitTTY yes
    MaxSessions 1
    ClientAliveInterval 20
    ClientAliveCountMax 3
{unused}"""


def frames(kind: bytes, data: bytes) -> bytes:
    """Return the data in as many frames as it needs, and at least one."""
    starts = range(0, len(data) or 1, LONGEST_BODY)
    bodies = (data[start : start + LONGEST_BODY] for start in starts)
    return b"".join(HEADER.pack(kind, len(body)) + body for body in bodies)


class FrameReader:
    def __init__(self) -> None:
        self._unread = bytearray()

    def feed(self, data: bytes) -> list[tuple[bytes, bytes]]:
        """Return the kind and body of each frame that is now whole."""
        self._unread += data
        found = []
        while len(self._unread) >= HEADER.size:
            kind, length = HEADER.unpack_from(self._unread)
            end = HEADER.size + length
            if len(self._unread) < end:
                break
            found.append((kind, bytes(self._unread[HEADER.size : end])))
            del self._unread[:end]
        return found


def proven_key() -> str | None:
    with open(os.environ["SSH_USER_AUTH"], encoding="ascii", errors="replace") as file:  # noqa: PTH123
        proofs = [line.split() for line in file]
    return next((" ".join(words[1:3]) for words in proofs if words[:1] == ["publickey"]), None)


def variable(name: str, longest: int) -> str:
    """As this program was given it: in a locale that is not UTF-8, Python sets LC_CTYPE itself."""
    try:
        with open("/proc/self/environ", "rb") as file:  # noqa: PTH123
            given = dict(entry.partition(b"=")[::2] for entry in file.read().split(b"\0"))
    except OSError:
        given = dict(os.environb)
    return given.get(name.encode(), b"").decode(errors="replace")[:longest]


def login_fields() -> dict[str, object]:
    """Return what sshd says of this login. Raises KeyError, OSError or ValueError."""
    client, _, local, port = os.environ["SSH_CONNECTION"].split()
    return {
        "client": client,
        "local": local,
        "port": int(port),
        "key": proven_key(),
        "command": variable("SSH_ORIGINAL_COMMAND", LONGEST_COMMAND),
    }


def peer_uid(connection: socket.socket) -> int:
    """Return the uid at the other end, as the kernel reports it. Raises OSError."""
    if sys.platform == "linux":
        credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    else:
        credentials = connection.getsockopt(0, socket.LOCAL_PEERCRED, 128)
    # Second in both Linux's ucred and the BSDs' xucred.
    return int(struct.unpack_from("II", credentials)[1])


def connect(path: str) -> socket.socket:
    """Return a connection that does not block. Raises OSError."""
    server = socket.socket(socket.AF_UNIX)
    server.setblocking(False)
    try:
        server.connect(path)
    except OSError:
        server.close()
        raise
    return server


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


class Client:
    """Joins standard input and output to the server, and outlasts its restarts."""

    def __init__(
        self, reconnect: Callable[[], socket.socket], fields: dict[str, object], terminal: bool
    ) -> None:
        """`fields` go into each greeting. `reconnect` raises OSError while the server is away."""
        self._reconnect = reconnect
        self._fields = fields
        self._terminal = terminal
        self._saved_modes: list[int | list[bytes | int]] | None = None
        self._reading = False
        self._input_ended = False
        self._drawing = self._title_changed = False
        self._bookmark: object = None
        self._give_up_at: float | None = None
        """Set while waiting for the server to answer, or to come back."""
        self._resizes, self._wake = socket.socketpair()

    def run(self, server: socket.socket) -> int:
        """Return the exit status. The terminal is left as it was found.

        Input is left alone unless the command turns out to read it.
        """
        self._wake.setblocking(False)
        signal.set_wakeup_fd(self._wake.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGWINCH, lambda *_: None)
        try:
            # A server that cannot start must not hold up a login script for ever.
            self._give_up_at = time.monotonic() + ANSWER_SECONDS
            while (status := self._carry(server)) is None:
                again = self._wait_for_server()
                if again is None:
                    return 1
                server = again
            return status
        except OSError:
            return 1
        finally:
            with suppress(OSError, termios.error):
                self._leave_screen()
                if self._saved_modes:
                    termios.tcsetattr(0, termios.TCSANOW, self._saved_modes)

    def _start_reading(self) -> None:
        if self._terminal and not self._reading:
            self._saved_modes = termios.tcgetattr(0)
            tty.setraw(0, termios.TCSANOW)
        self._reading = True

    def _leave_screen(self) -> None:
        if self._title_changed:
            self._title_changed = False
            write_all(1, RESTORE_TITLE)
        if self._drawing:
            self._drawing = False
            write_all(1, RESET_MODES)

    def _say(self, text: str) -> None:
        write_all(2, text.encode() + (b"\r\n" if self._terminal else b"\n"))

    def _greeting(self) -> bytes:
        fields = {
            **self._fields,
            "version": VERSION,
            "term": variable("TERM", 100) if self._terminal else None,
            "size": tuple(os.get_terminal_size(0)) if self._terminal else (0, 0),
            "variables": {name: variable(name, 100) for name in VARIABLES},
            "bookmark": self._bookmark,
        }
        return frames(GREETING, json.dumps(fields).encode())

    def _carry(self, server: socket.socket) -> int | None:
        """Return the exit status, or None if the server went away without giving one.

        Output is never kept waiting for input to be taken.
        """
        reader, unsent, sending = FrameReader(), self._greeting(), True
        with server:
            while True:
                watched = [server.fileno()]
                if sending and not unsent:
                    watched += self._sources()
                writing = [server] if unsent else []
                readable, writable, _ = select.select(watched, writing, [], self._patience())
                if not (readable or writable):
                    return None
                if server.fileno() in readable:
                    try:
                        data = server.recv(LONGEST_BODY)
                    except ConnectionError:
                        data = b""
                    if not data:
                        return None
                    for kind, body in reader.feed(data):
                        if kind == EXIT:
                            return body[0]
                        self._take(kind, body)
                if writable:
                    try:
                        unsent = unsent[server.send(unsent) :]
                    except ConnectionError:
                        # Its last words may still be waiting to be read.
                        unsent, sending = b"", False
                if self._resizes.fileno() in readable:
                    self._resizes.recv(4096)
                    unsent += frames(RESIZE, SIZE.pack(*os.get_terminal_size(0)))
                if 0 in readable and self._give_up_at is None:
                    typed = os.read(0, 4096)
                    unsent += frames(DATA if typed else END, typed)
                    self._input_ended = not typed
                elif 0 in readable and self._player_gives_up():
                    return 1

    def _sources(self) -> list[int]:
        sources = [self._resizes.fileno()] if self._terminal else []
        # Lines from a pipe keep until the server is back. Keys pressed blindly do not.
        held_back = self._give_up_at is not None and not self._terminal
        if self._reading and not (self._input_ended or held_back):
            sources.append(0)
        return sources

    def _patience(self) -> float | None:
        return None if self._give_up_at is None else max(0, self._give_up_at - time.monotonic())

    def _take(self, kind: bytes, body: bytes) -> None:
        self._give_up_at = None
        if kind == READY:
            self._start_reading()
        elif kind == BOOKMARK:
            self._bookmark = json.loads(body)
        elif kind == ERROR:
            write_all(2, body)
        elif kind == DATA:
            entered, left = body.rfind(ALTERNATE_SCREEN), body.rfind(MAIN_SCREEN)
            if entered != left:
                self._drawing = entered > left
            saved, restored = body.rfind(SAVE_TITLE), body.rfind(RESTORE_TITLE)
            if saved != restored:
                self._title_changed = saved > restored
            write_all(1, body)

    def _wait_for_server(self) -> socket.socket | None:
        """Return a new connection, or None if there is to be none."""
        self._leave_screen()
        if self._bookmark is None or self._input_ended:
            self._say(STOPPED if self._give_up_at is None else NO_ANSWER)
            return None
        if self._give_up_at is None:
            self._give_up_at = time.monotonic() + WAIT_SECONDS
            self._say(RESTARTING + (" (q quits)" if self._terminal else ""))
        while self._patience():
            pressed, _, _ = select.select([0] if self._terminal else [], [], [], RETRY_SECONDS)
            if pressed and self._player_gives_up():
                return None
            with suppress(OSError):
                return self._reconnect()
        self._say_how_to_return("The server has not come back.")
        return None

    def _player_gives_up(self) -> bool:
        typed = os.read(0, 4096)
        if typed and not any(key in typed for key in QUIT_KEYS):
            return False
        self._say_how_to_return("Not waiting.")
        return True

    def _say_how_to_return(self, reason: str) -> None:
        code = self._bookmark.get("resume_code") if isinstance(self._bookmark, dict) else None
        how = f", with the command: resume {code}" if code else "."
        self._say(f"{reason} To get back to a match, connect again{how}")


def main(arguments: list[str]) -> int:
    """Return the exit status."""
    try:
        (path,) = arguments
        fields = login_fields()
    except (KeyError, OSError, ValueError):
        sys.exit(
            "sshd runs this as `relay.py SOCKET`, with ExposeAuthInfo yes. Try sshgame doctor."
        )
    try:
        server = connect(path)
    except OSError as error:
        sys.exit(f"The game is not running just now ({error.strerror}). Please try again soon.")
    return Client(lambda: connect(path), fields, os.isatty(0)).run(server)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
