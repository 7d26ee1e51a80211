"""One connection from the relay, which says whose key sshd has checked."""

import socket
from contextlib import suppress

from sshgame.backend.accounts.visitor import PublicKey
from sshgame.backend.core.connect_command import ConnectCommand
from sshgame.gateway import public_keys
from sshgame.gateway.addresses import host_reached
from sshgame.gateway.limiter import ConnectionLimiter, log_refusal
from sshgame.gateway.visit import ClientInfo, StartCommand
from sshgame.relay import peer_uid
from sshgame.unix.framed import FramedChannel, turn_away
from sshgame.unix.greeting import Greeting, read_greeting

NOT_THE_RELAY = "This account may not use the relay. Connect with ssh."


def admit_relay(client: socket.socket, relay_uid: int) -> bool:
    """Return whether the client runs as the relay's account. If not, it is told so and closed."""
    with suppress(OSError):
        if peer_uid(client) == relay_uid:
            return True
        log_refusal("local", "relay_user")
    turn_away(client, NOT_THE_RELAY)
    return False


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


class RelayedChannel(FramedChannel):
    def __init__(
        self,
        limiter: ConnectionLimiter,
        start_command: StartCommand,
        own_name: str,
        relay_user: str,
    ) -> None:
        super().__init__(limiter, start_command)
        self._own_name = own_name
        self._relay_user = relay_user

    def _identify(self, body: bytes) -> tuple[Greeting, ClientInfo]:
        greeting = read_greeting(body)
        key, notice = _judge_key(greeting.key)
        host = host_reached(greeting.client, greeting.local, self._own_name)
        return greeting, ClientInfo(
            self._limiter.admit(greeting.client),
            key=key,
            user_name="play",
            reached=ConnectCommand(host, greeting.port, self._relay_user),
            notice=notice,
        )
