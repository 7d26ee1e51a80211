"""The server's end of the relay from the machine's own sshd. See sshgame/relay.py."""

import asyncio
import os
import pwd
import socket
import stat
import struct
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec

from sshgame import relay
from sshgame.backend import ConnectCommand
from sshgame.config import SettingsError
from sshgame.ssh import keys
from sshgame.ssh.addresses import host_reached, plain_address
from sshgame.ssh.gate import Ticket, TurnedAway
from sshgame.ssh.line import TOO_MUCH_OUTPUT, Line, describe_terminal
from sshgame.ssh.listening import BACKLOG, Acceptor
from sshgame.ssh.server import Server
from sshgame.ssh.visit import REFUSED, Caller
from sshgame.ssh.wire import PacedProtocol

NOT_THE_RELAY = "This account may not use the relay. Connect with ssh."
NOT_UNDERSTOOD = "The server did not understand the relay. Ask the operator to restart it."


class Greeting(msgspec.Struct, frozen=True):
    version: Annotated[int, msgspec.Meta(ge=relay.VERSION, le=relay.VERSION)]
    client: str
    local: str
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)]
    key: str | None
    command: str
    term: str | None
    size: tuple[int, int]
    variables: dict[str, str]


def read_greeting(data: bytes) -> Greeting:
    """Raises ValueError for anything else."""
    try:
        greeting = msgspec.json.decode(data, type=Greeting)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(error) from None
    client, local = plain_address(greeting.client), plain_address(greeting.local)
    return msgspec.structs.replace(greeting, client=client, local=local)


def peer_uid(client: socket.socket) -> int:
    """As the kernel vouches for it."""
    if sys.platform == "linux":
        credentials = client.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    else:
        credentials = client.getsockopt(0, socket.LOCAL_PEERCRED, 128)
    # Second in both Linux's ucred and the BSDs' xucred.
    return int(struct.unpack_from("II", credentials)[1])


def relay_account(name: str) -> pwd.struct_passwd:
    try:
        return pwd.getpwnam(name)
    except (KeyError, ValueError):
        raise SettingsError(
            f"There is no account {name!r} on this machine. Make it, or correct relay_user."
        ) from None


def listen_for_relay(path: Path, account: pwd.struct_passwd) -> socket.socket:
    listener = socket.socket(socket.AF_UNIX)
    try:
        if os.path.lexists(path) and stat.S_ISSOCK(path.lstat().st_mode):
            with socket.socket(socket.AF_UNIX) as probe, suppress(ConnectionRefusedError):
                probe.connect(str(path))
                raise OSError("another server listens there")
            path.unlink()
        listener.bind(str(path))
        try:
            os.chown(path, -1, account.pw_gid)
            path.chmod(0o660)
        except PermissionError:
            # Not a member of that group. The check of the peer's uid still keeps others out.
            path.chmod(0o666)
        listener.listen(BACKLOG)
    except OSError as error:
        listener.close()
        raise SettingsError(
            f"Cannot listen for the relay at {path}: {error.strerror or error}. "
            f"Set relay_socket to a short path that this user can write and {account.pw_name} "
            "can reach."
        ) from None
    return listener


def accept_relays(server: Server, listener: socket.socket, uid: int) -> None:
    server.keep(Acceptor(listener, partial(_accepted, server, uid)))


def _accepted(server: Server, uid: int, client: socket.socket) -> None:
    with suppress(OSError):
        if peer_uid(client) == uid:
            server.connect(client, RelayedLine(server))
            return
        server.gate.note_refusal("local", "relay_user")
        client.send(_last_words(NOT_THE_RELAY))
    client.close()


def _last_words(message: str) -> bytes:
    said = relay.frames(relay.ERROR, f"{message}\r\n".encode())
    return said + relay.frames(relay.EXIT, bytes([REFUSED]))


class RelayedLine(Line, PacedProtocol):
    def __init__(self, server: Server) -> None:
        super().__init__()
        self._server = server
        self._frames = relay.FrameReader()
        self._ticket: Ticket | None = None
        self._congested = False
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        seconds = self._server.gate.limits.login_seconds
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.transport.abort)

    def take(self, data: bytes) -> None:
        frames = self._frames.feed(data)
        for kind, body in frames:
            if not self.transport.is_closing():
                self._obey(kind, body)
        allowed = self._server.packets_per_second(terminal=self.terminal is not None)
        self.pace.charge(len(frames), len(data), allowed)

    def _obey(self, kind: bytes, body: bytes) -> None:
        if self._ticket is None:
            self._greet(body if kind == relay.GREETING else b"")
        elif kind == relay.DATA:
            self._received(body)
        elif kind == relay.END:
            self._input_ended()
        elif kind == relay.RESIZE and len(body) == relay.SIZE.size:
            self._resized(*relay.SIZE.unpack(body))
        else:
            self._ticket.expel("relay_message", NOT_UNDERSTOOD)

    def _greet(self, body: bytes) -> None:
        server = self._server
        try:
            greeting = read_greeting(body)
            self._ticket = server.gate.arrive(greeting.client)
        except ValueError:
            server.gate.note_refusal("local", "relay_message")
            self._hang_up(NOT_UNDERSTOOD)
            return
        except TurnedAway as refusal:
            self._hang_up(str(refusal))
            return
        self._ticket.hang_up = self._hang_up
        self._cancel_deadline()
        if greeting.term is not None:
            self.terminal = describe_terminal(greeting.term, greeting.size, greeting.variables)
        proven = keys.read_public_key(greeting.key) if greeting.key else None
        weak = proven is not None and keys.is_weak(proven)
        host = host_reached(greeting.client, greeting.local, server.own_name)
        caller = Caller(
            self._ticket,
            key=keys.identify(proven) if proven and not weak else None,
            user_name="play",
            reached=ConnectCommand(host, greeting.port, server.backend.settings.relay_user),
            notice=keys.WEAK if weak else "",
        )
        server.start_visit(caller, self, greeting.command)

    def _hang_up(self, message: str) -> None:
        if not self.transport.is_closing():
            self.transport.write(_last_words(message))
        # Even one that is closing, since that waits for a client that may never read.
        self.transport.abort()

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    @property
    def congested(self) -> bool:
        return self._congested

    def write(self, data: bytes) -> None:
        self._send(relay.DATA, data)

    def write_error(self, data: bytes) -> None:
        self._send(relay.ERROR, data)

    def _send(self, kind: bytes, data: bytes) -> None:
        if self._ticket and data and not self.transport.is_closing():
            self.transport.write(relay.frames(kind, data))
            if self.transport.get_write_buffer_size() > self._server.gate.limits.output_bytes:
                self._ticket.expel("output", TOO_MUCH_OUTPUT)

    def exit(self, status: int) -> None:
        self._send(relay.EXIT, bytes([status]))
        self.transport.close()

    def _set_reading(self, reading: bool) -> None:
        self.pace.want(reading)

    def pause_writing(self) -> None:
        self._congested = True

    def resume_writing(self) -> None:
        self._congested = False
        self.drained()

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_deadline()
        if self._ticket:
            self._ticket.release()
        self._lose()
