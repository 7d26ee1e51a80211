"""The ForceCommand that joins a login at the machine's own sshd to the game.

    python -I -S relay.py SOCKET

It runs once for each player, as an account that can do nothing else, so it uses only the standard
library. It tells the server which key sshd has checked, then carries bytes both ways in frames: a
letter for the kind, two bytes of length, and the body. The server believes it because the kernel
says which account is at the other end of the socket.
"""

import json
import os
import select
import signal
import socket
import struct
import sys
import termios
import tty

VERSION = 1
GREETING, DATA, ERROR, RESIZE, END, EXIT = b"G", b"D", b"E", b"R", b"Z", b"X"
HEADER, SIZE = struct.Struct(">cH"), struct.Struct(">HH")
LONGEST_BODY = 0xFFFF
UNUSED_SECONDS = 30
VARIABLES = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
"""All that the game reads of a client's environment."""

# What a screen would have sent on leaving, had the server lived.
RESET_MODES = b"\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h"
ALTERNATE_SCREEN = b"\x1b[?1049h"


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
    return os.environb.get(name.encode(), b"").decode(errors="replace")[:longest]


def greeting(terminal: bool) -> bytes:
    client, _, local, port = os.environ["SSH_CONNECTION"].split()
    fields = {
        "version": VERSION,
        "client": client,
        "local": local,
        "port": int(port),
        "key": proven_key(),
        "command": variable("SSH_ORIGINAL_COMMAND", 1000),
        "term": variable("TERM", 100) if terminal else None,
        "size": tuple(os.get_terminal_size(0)) if terminal else (0, 0),
        "variables": {name: variable(name, 100) for name in VARIABLES},
    }
    return frames(GREETING, json.dumps(fields).encode())


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def carry(server: socket.socket, unsent: bytes, terminal: bool) -> int:
    """Until the server gives an exit status. Output is never kept waiting for input to be taken."""
    resizes, wake = socket.socketpair()
    wake.setblocking(False)
    signal.set_wakeup_fd(wake.fileno(), warn_on_full_buffer=False)
    signal.signal(signal.SIGWINCH, lambda *_: None)
    server.setblocking(False)
    reader, sources, drawing = FrameReader(), [0], False
    if terminal:
        sources.append(resizes.fileno())
        # It may have changed since the greeting was made.
        unsent += frames(RESIZE, SIZE.pack(*os.get_terminal_size(0)))
    while True:
        watched = [server.fileno()] if unsent else [server.fileno(), *sources]
        readable, writable, _ = select.select(watched, [server] if unsent else [], [])
        if server.fileno() in readable:
            try:
                data = server.recv(LONGEST_BODY)
            except ConnectionError:
                data = b""
            if not data:
                write_all(1, RESET_MODES if drawing else b"")
                write_all(2, b"The server has stopped. Your match is safe: connect again.\r\n")
                return 1
            for kind, body in reader.feed(data):
                if kind == EXIT:
                    return body[0]
                drawing = drawing or ALTERNATE_SCREEN in body
                write_all(2 if kind == ERROR else 1, body)
        if writable:
            try:
                unsent = unsent[server.send(unsent) :]
            except ConnectionError:
                # Its last words may still be waiting to be read.
                unsent, sources = b"", []
        if resizes.fileno() in readable:
            resizes.recv(4096)
            unsent += frames(RESIZE, SIZE.pack(*os.get_terminal_size(0)))
        if 0 in readable:
            typed = os.read(0, 4096)
            unsent += frames(DATA if typed else END, typed)
            if not typed:
                sources.remove(0)


def main(arguments: list[str]) -> int:
    """Return the exit status."""
    terminal = os.isatty(0)
    try:
        (path,) = arguments
        hello = greeting(terminal)
    except (KeyError, OSError, ValueError):
        sys.exit(
            "sshd runs this as `relay.py SOCKET`, with ExposeAuthInfo yes. Try sshgame doctor."
        )
    server = socket.socket(socket.AF_UNIX)
    try:
        server.connect(path)
    except OSError as error:
        sys.exit(f"The game is not running just now ({error.strerror}). Please try again soon.")
    if terminal:
        # sshd made this terminal for this login alone, so there is nothing to put back.
        tty.setraw(0, termios.TCSANOW)
    try:
        return carry(server, hello, terminal)
    except OSError:
        return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
