"""The promises to clients for which asyncssh has no option or callback.

They are kept by watching packets pass through `process_packet` and `send_packet`, which asyncssh
exports and does not document. So its version is pinned. Who a client is never depends on this
file: login.py settles that.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable
from typing import Any, Protocol

import asyncssh
from asyncssh.packet import Boolean, NameList, SSHPacket, String
from asyncssh.saslprep import saslprep

# Message numbers, from RFC 4250.
KEXINIT, NEWKEYS = 20, 21
USERAUTH_REQUEST, USERAUTH_FAILURE = 50, 51
GLOBAL_REQUEST, REQUEST_SUCCESS, REQUEST_FAILURE = 80, 81, 82

LONGEST_USER_NAME = 255
HELD_PACKET_OVERHEAD = 200
"""In bytes of memory."""


class PacketWatcher(Protocol):
    def host_key_sent(self) -> None:
        """The client may now stop to ask its user a question."""

    def login_tried(self, *, with_key: bool, signed: bool) -> bool:
        """Return whether the try may go on."""

    def login_advice(self) -> str: ...


class _LoginRequest(SSHPacket):
    """Any user name plays, but asyncssh hangs up on one that it dislikes.

    So it is shown "play", which suggests no name. A key still signs the request as it was sent.
    """

    named = False

    def get_string(self) -> bytes:
        text = super().get_string()
        if self.named:
            return text
        self.named = True
        try:
            saslprep(text.decode())
        except ValueError:
            return b"play"
        return text if len(text) <= LONGEST_USER_NAME else b"play"


class Connection(asyncssh.SSHServerConnection):
    watcher: PacketWatcher

    def __init__(self, options: asyncssh.SSHServerConnectionOptions) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self.held_bytes = 0
        """Output that waits for a key exchange, which a client might never finish."""
        self._exchanging_keys = self._has_keys = False
        self._pings: deque[asyncio.Event] = deque()

    async def ping(self) -> None:
        """Return when the client has answered, as each must. A player's lag is given back."""
        self._pings.append(answered := asyncio.Event())
        self.send_packet(GLOBAL_REQUEST, String("keepalive@openssh.com"), Boolean(True))
        await answered.wait()

    def get_key_option(self, option: str, default: object = None) -> object:
        """Whether a security key must be touched is its owner's choice."""
        return option == "no-touch-required" or super().get_key_option(option, default)

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        if pkttype in (REQUEST_SUCCESS, REQUEST_FAILURE) and self._pings:
            self._pings.popleft().set()
            return True
        if pkttype == USERAUTH_REQUEST:
            _user_name, _service, method = (packet.get_string() for _ in range(3))
            with_key = method.startswith(b"publickey")
            signed = with_key and packet.get_boolean()
            if not self.watcher.login_tried(with_key=with_key, signed=signed):
                return True
            packet = _LoginRequest(packet.get_full_payload())
            packet.get_byte()
        return super().process_packet(pkttype, pktid, packet)

    def send_packet(self, pkttype: int, *args: bytes, **options: Any) -> None:
        if pkttype == KEXINIT:
            self._exchanging_keys = True
        elif pkttype == NEWKEYS:
            if not self._has_keys:
                self.watcher.host_key_sent()
            self._exchanging_keys, self._has_keys, self.held_bytes = False, True, 0
        elif self._exchanging_keys and pkttype >= USERAUTH_REQUEST:
            self.held_bytes += HELD_PACKET_OVERHEAD + sum(map(len, args))
        elif pkttype == USERAUTH_FAILURE:
            # With BatchMode and no key, ssh prints this list and gives up without another word.
            methods = SSHPacket(args[0]).get_namelist()
            args = (NameList([*methods, self.watcher.login_advice().encode()]), *args[1:])
        super().send_packet(pkttype, *args, **options)
