"""One connection from the relay, which says whose key sshd has checked."""

import socket
from contextlib import suppress
from typing import Annotated

import msgspec

from sshgame.addresses import host_reached, plain_address
from sshgame.backend.accounts.visitor import PublicKey
from sshgame.backend.core.connect_command import ConnectCommand
from sshgame.gateway import public_keys
from sshgame.gateway.gateway import Gateway
from sshgame.gateway.limiter import log_refusal
from sshgame.gateway.visit import Identity
from sshgame.relay import peer_uid
from sshgame.unix.framed import FramedChannel, Greeting, read_greeting, turn_away

NOT_THE_RELAY = "This account may not use the relay. Connect with ssh."


class RelayGreeting(Greeting, frozen=True, kw_only=True):
    client: str
    local: str
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)]
    key: str | None


def accept_relay(gateway: Gateway, listener: socket.socket, relay_uid: int) -> None:
    """Take the socket's clients, if they run as the relay's account."""

    def accepted(client: socket.socket) -> None:
        with suppress(OSError):
            if peer_uid(client) == relay_uid:
                gateway.attach(client, RelayedChannel(gateway))
                return
            log_refusal("local", "relay_user")
        turn_away(client, NOT_THE_RELAY)

    gateway.accept(listener, accepted)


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
    def _identify(self, body: bytes) -> tuple[Greeting, Identity]:
        gateway, greeting = self._gateway, read_greeting(body, RelayGreeting)
        key, notice = _judge_key(greeting.key)
        host = host_reached(greeting.client, greeting.local, gateway.own_name)
        reached = ConnectCommand(host, greeting.port, gateway.backend.settings.relay_user)
        slot = gateway.limiter.admit(plain_address(greeting.client))
        return greeting, Identity(slot, key, "play", reached, notice)
