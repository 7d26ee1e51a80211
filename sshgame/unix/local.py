"""One connection from `sshgame play`. Only the kernel is asked who it is."""

import asyncio
import grp
import pwd
import socket
from dataclasses import replace
from pathlib import Path

from sshgame.backend.accounts.logins import Login
from sshgame.backend.core.connect_command import ConnectCommand
from sshgame.gateway.gateway import Gateway
from sshgame.gateway.limiter import ConnectionRejected, log_refusal
from sshgame.gateway.visit import Identity
from sshgame.relay import peer_uid
from sshgame.unix.framed import FramedChannel, Greeting, read_greeting, turn_away

UID_MAP = Path("/proc/self/uid_map")
UNMAPPED_UID = 65534
"""What Linux reports for every user whom the server's user namespace does not know."""


def accept_local_users(gateway: Gateway, listener: socket.socket, *, only_sshd: bool) -> None:
    """Take the socket's clients. `only_sshd` means that anyone else has to come by the relay."""
    settings = gateway.backend.settings
    account = settings.relay_user if only_sshd else ""
    reached = ConnectCommand(gateway.own_name, settings.port, account, settings.local_socket)
    gateway.accept(listener, lambda client: gateway.spawn(_admit(gateway, client, reached)))


async def _admit(gateway: Gateway, client: socket.socket, reached: ConnectCommand) -> None:
    try:
        uid = peer_uid(client)
        slot = gateway.limiter.admit(f"uid:{uid}", local=True)
    except (OSError, ConnectionRejected) as refusal:
        turn_away(client, str(refusal))
        return
    try:
        login = await login_of(uid, gateway.backend.settings.local_group)
    except ConnectionRejected as refusal:
        log_refusal(slot.address, "local_user")
        slot.release()
        turn_away(client, str(refusal))
        return
    slot.address = login.address
    identity = Identity(slot, login.key, login.name, reached)
    gateway.attach(client, LocalChannel(gateway, identity), slot)


async def login_of(uid: int, group: str) -> Login:
    """Raises ConnectionRejected, also for a user outside the group, if there is one."""
    if uid == UNMAPPED_UID and _hides_users():
        raise ConnectionRejected(
            "The server cannot tell who you are. "
            "Ask its operator to take PrivateUsers= out of its unit."
        )
    try:
        name = (await asyncio.to_thread(pwd.getpwuid, uid)).pw_name
    except KeyError:
        raise ConnectionRejected(f"The server knows no user with the uid {uid}.") from None
    if group and not await is_member(name, group):
        raise ConnectionRejected(f"This server is for members of the group {group}.")
    return Login(name, uid)


def _hides_users() -> bool:
    try:
        return UID_MAP.read_text().split() != ["0", "0", str(2**32 - 1)]
    except OSError:
        return False


async def is_member(name: str, group: str) -> bool:
    try:
        wanted = await asyncio.to_thread(grp.getgrnam, group)
        # os.getgrouplist would hold the GIL for as long as the directory takes.
        lister = await asyncio.create_subprocess_exec(
            "id", "-G", "--", name, stdout=asyncio.subprocess.PIPE
        )
    except (KeyError, OSError):
        return False
    listed, _ = await lister.communicate()
    return str(wanted.gr_gid).encode() in listed.split()


class LocalChannel(FramedChannel):
    def __init__(self, gateway: Gateway, identity: Identity) -> None:
        super().__init__(gateway)
        self._identity = identity

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._hold(self._identity.slot)
        if not self._identity.slot.held:
            self.transport.abort()

    def _identify(self, body: bytes) -> tuple[Greeting, Identity]:
        greeting = read_greeting(body, Greeting)
        return greeting, replace(self._identity, time_zone=greeting.time_zone)
