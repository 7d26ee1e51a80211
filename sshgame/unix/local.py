"""One connection from `sshgame play`. Only the kernel is asked who it is."""

import asyncio
import grp
import os
import pwd
import socket
from dataclasses import dataclass
from pathlib import Path

from sshgame.backend.accounts.logins import Login
from sshgame.backend.core.connect_command import ConnectCommand
from sshgame.gateway.limiter import ConnectionLimiter, ConnectionRejected, log_refusal
from sshgame.gateway.visit import ClientInfo, StartCommand
from sshgame.relay import peer_uid
from sshgame.unix.framed import FramedChannel, turn_away
from sshgame.unix.greeting import Greeting, read_local_greeting

UID_MAP = Path("/proc/self/uid_map")
UNMAPPED_UID = 65534
"""What Linux reports for every user whom the server's user namespace does not know."""


@dataclass(frozen=True, slots=True)
class LocalAccess:
    group: str
    """Empty admits every user."""
    reached: ConnectCommand

    async def admit(self, client: socket.socket, limiter: ConnectionLimiter) -> ClientInfo | None:
        """Return who the client is, with a slot. If None, it has been told why and closed."""
        try:
            uid = peer_uid(client)
            slot = limiter.admit(f"uid:{uid}")
        except (OSError, ConnectionRejected) as refusal:
            turn_away(client, str(refusal))
            return None
        try:
            login = await asyncio.to_thread(self._login_of, uid)
        except ConnectionRejected as refusal:
            log_refusal(slot.address, "local_user")
            slot.release()
            turn_away(client, str(refusal))
            return None
        if not slot.held:
            client.close()
            return None
        slot.address = login.address
        return ClientInfo(slot, login.key, login.name, self.reached)

    def _login_of(self, uid: int) -> Login:
        """Raises ConnectionRejected."""
        if uid == UNMAPPED_UID and _hides_users():
            raise ConnectionRejected(
                "The server cannot tell who you are. "
                "Ask its operator to take PrivateUsers= out of its unit."
            )
        try:
            entry = pwd.getpwuid(uid)
        except KeyError:
            raise ConnectionRejected(f"The server knows no user with the uid {uid}.") from None
        if self.group and not _is_member(entry, self.group):
            raise ConnectionRejected(f"This server is for members of the group {self.group}.")
        return Login(entry.pw_name, uid)


def _hides_users() -> bool:
    try:
        return UID_MAP.read_text().split() != ["0", "0", str(2**32 - 1)]
    except OSError:
        return False


def _is_member(entry: pwd.struct_passwd, group: str) -> bool:
    try:
        return grp.getgrnam(group).gr_gid in os.getgrouplist(entry.pw_name, entry.pw_gid)
    except (KeyError, OSError):
        return False


class LocalChannel(FramedChannel):
    def __init__(
        self, limiter: ConnectionLimiter, start_command: StartCommand, client_info: ClientInfo
    ) -> None:
        super().__init__(limiter, start_command)
        self._client_info = client_info

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._hold(self._client_info.slot)
        if not self._client_info.slot.held:
            self.transport.abort()

    def _identify(self, body: bytes) -> tuple[Greeting, ClientInfo]:
        return read_local_greeting(body), self._client_info
