"""One connection from the relay, as the `Channel` that front ends use."""

import asyncio
import socket
from contextlib import suppress

from sshgame import relay
from sshgame.backend import ConnectCommand, PublicKey
from sshgame.ssh.base_channel import TOO_MUCH_OUTPUT, BaseChannel, describe_terminal
from sshgame.ssh.commands.session import REFUSED, ClientInfo, StartCommand
from sshgame.ssh.keys import public_keys
from sshgame.ssh.limiter import ConnectionLimiter, ConnectionRejected, ConnectionSlot, log_refusal
from sshgame.ssh.network.addresses import host_reached
from sshgame.ssh.network.pacing import PacedProtocol
from sshgame.ssh.relayed.greeting import read_greeting
from sshgame.ssh.relayed.unix_socket import peer_uid

NOT_THE_RELAY = "This account may not use the relay. Connect with ssh."
NOT_UNDERSTOOD = "The server did not understand the relay. Ask the operator to restart it."


def admit_relay(client: socket.socket, relay_uid: int) -> bool:
    """Return whether the client runs as the relay's account. If not, it is told so and closed."""
    with suppress(OSError):
        if peer_uid(client) == relay_uid:
            return True
        log_refusal("local", "relay_user")
        client.send(_refusal_frames(NOT_THE_RELAY))
    client.close()
    return False


def _refusal_frames(message: str) -> bytes:
    said = relay.frames(relay.ERROR, f"{message}\r\n".encode())
    return said + relay.frames(relay.EXIT, bytes([REFUSED]))


def _judge_key(text: str | None) -> tuple[PublicKey | None, str]:
    """Return the key that sshd checked, or None and why it cannot be used."""
    if not text:
        return None, ""
    key = public_keys.read_public_key(text)
    if key is None:
        return None, public_keys.UNREADABLE
    if public_keys.is_weak(key):
        return None, public_keys.WEAK
    return public_keys.identify(key), ""


class RelayedChannel(BaseChannel, PacedProtocol):
    def __init__(
        self,
        limiter: ConnectionLimiter,
        start_command: StartCommand,
        own_name: str,
        relay_user: str,
    ) -> None:
        super().__init__()
        self._limiter = limiter
        self._start_command = start_command
        self._own_name = own_name
        self._relay_user = relay_user
        self._frames = relay.FrameReader()
        self._slot: ConnectionSlot | None = None
        self._congested = False
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        seconds = self._limiter.limits.login_seconds
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.transport.abort)

    def handle_input(self, data: bytes) -> None:
        frames = self._frames.feed(data)
        for kind, body in frames:
            if not self.transport.is_closing():
                self._dispatch(kind, body)
        allowed = self._limiter.packets_per_second(terminal=self.terminal is not None)
        self.pacer.charge(len(frames), len(data), allowed)

    def _dispatch(self, kind: bytes, body: bytes) -> None:
        if self._slot is None:
            self._greet(body if kind == relay.GREETING else b"")
        elif kind == relay.DATA:
            self._received(body)
        elif kind == relay.END:
            self._input_ended()
        elif kind == relay.RESIZE and len(body) == relay.SIZE.size:
            self._resized(*relay.SIZE.unpack(body))
        else:
            self._slot.evict("relay_message", NOT_UNDERSTOOD)

    def _greet(self, body: bytes) -> None:
        try:
            greeting = read_greeting(body)
            self._slot = self._limiter.admit(greeting.client)
        except ValueError:
            log_refusal("local", "relay_message")
            self._hang_up(NOT_UNDERSTOOD)
            return
        except ConnectionRejected as refusal:
            self._hang_up(str(refusal))
            return
        self._slot.hang_up = self._hang_up
        self._cancel_deadline()
        if greeting.term is not None:
            self.terminal = describe_terminal(greeting.term, greeting.size, greeting.variables)
        key, notice = _judge_key(greeting.key)
        host = host_reached(greeting.client, greeting.local, self._own_name)
        client_info = ClientInfo(
            self._slot,
            key=key,
            user_name="play",
            reached=ConnectCommand(host, greeting.port, self._relay_user),
            notice=notice,
        )
        self._start_command(client_info, self, greeting.command)

    def _hang_up(self, message: str) -> None:
        if not self.transport.is_closing():
            self.transport.write(_refusal_frames(message))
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
        if self._slot and data and not self.transport.is_closing():
            self.transport.write(relay.frames(kind, data))
            if self.transport.get_write_buffer_size() > self._limiter.limits.output_bytes:
                self._slot.evict("output", TOO_MUCH_OUTPUT)

    def exit(self, status: int) -> None:
        self._send(relay.EXIT, bytes([status]))
        self.transport.close()

    def _set_reading(self, reading: bool) -> None:
        self.pacer.want(reading)

    def pause_writing(self) -> None:
        self._congested = True

    def resume_writing(self) -> None:
        self._congested = False
        self.drained()

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_deadline()
        if self._slot:
            self._slot.release()
        self._lose()
