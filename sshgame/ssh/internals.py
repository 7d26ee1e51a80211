"""Every use of asyncssh's private names. tests/ssh/test_internals.py notices if they change."""

import asyncio
from abc import ABC, abstractmethod
from typing import Any

import asyncssh
from asyncssh.auth import get_supported_server_auth_methods
from asyncssh.constants import MSG_IGNORE, MSG_KEXINIT, MSG_USERAUTH_FAILURE, MSG_USERAUTH_REQUEST
from asyncssh.packet import Boolean, NameList, PacketDecodeError, SSHPacket, String
from asyncssh.public_key import decode_ssh_public_key
from asyncssh.saslprep import saslprep

from sshgame.gateway.channel import LONGEST_VARIABLE
from sshgame.relay import VARIABLES

INPUT_WINDOW = 32 * 1024
LARGEST_INPUT_PACKET = 16 * 1024
SMALLEST_OUTPUT_PACKET = 1024
LONGEST_USER_NAME = 255
KEXINIT_HEADER_BYTES, KEXINIT_LISTS = 17, 10
DEFERRED_PACKET_OVERHEAD = 200
"""In bytes of memory."""
KEY_EXCHANGE_COST = 50
"""In packets."""

CLIENT_FAULTS = (asyncssh.Error, OSError, UnicodeError, PacketDecodeError)
"""What ends a connection through no fault of ours. asyncssh lets the last two escape unwrapped."""


class ConnectionOwner(asyncssh.SSHServer, ABC):
    """What a Connection asks of its owner, besides asyncssh's public callbacks."""

    @abstractmethod
    def host_key_sent(self) -> None:
        """Called once. The client may now stop to ask its user a question."""

    @abstractmethod
    def may_try_again(self) -> bool: ...

    @abstractmethod
    def key_proven(self, key: asyncssh.SSHKey) -> None: ...

    @abstractmethod
    def key_unreadable(self) -> None: ...

    @abstractmethod
    def signature_failed(self) -> None: ...

    @abstractmethod
    def login_advice(self) -> str: ...

    @abstractmethod
    def check_output(self) -> None: ...


def _acceptable_user_name(sent: bytes) -> bytes:
    """A user name only suggests a player's name, and "play" suggests none."""
    if len(sent) > LONGEST_USER_NAME:
        return b"play"
    try:
        saslprep(sent.decode())
    except ValueError:
        return b"play"
    return sent


class _Unlogged:
    """asyncssh asks its logger about every packet, for a level of detail that we never use."""

    def log_sent_packet(
        self, pkttype: int, pktid: int | None, packet: bytes | SSHPacket, note: str = ""
    ) -> None:
        pass

    def log_received_packet(
        self, pkttype: int, pktid: int | None, packet: bytes | SSHPacket, note: str = ""
    ) -> None:
        pass


class Connection(_Unlogged, asyncssh.SSHServerConnection):
    def __init__(
        self, options: asyncssh.SSHServerConnectionOptions, owner: ConnectionOwner
    ) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self._protocol_factory = lambda: owner
        self._connection_owner = owner
        self.packets_received = 0
        self.congested = False
        self._deferred_bytes = 0
        self._auth_request: SSHPacket | None = None

    def set_keepalive_seconds(self, seconds: float) -> None:
        self._keepalive_interval = seconds

    async def ping(self) -> None:
        """Return when the client has answered, as each must, or has gone."""
        await self._make_global_request(b"keepalive@openssh.com")

    def break_cycles(self) -> None:
        """So that a closed connection is freed at once, and not at the next full collection."""
        self._recv_handler = lambda: False
        self._kex = None

    async def reload_config(self) -> None:
        """The original builds all the options again, in a thread, for each login."""

    def send_newkeys(self, k: bytes, h: bytes) -> None:
        if not self._session_id:
            self._connection_owner.host_key_sent()
        super().send_newkeys(k, h)

    def _process_userauth_request(self, _pkttype: int, _pktid: int, packet: SSHPacket) -> Any:
        """asyncssh hangs up on a user name that it dislikes, so it is shown another."""
        user_name, service, method = packet.get_string(), packet.get_string(), packet.get_string()
        self._auth_request = packet
        header = String(_acceptable_user_name(user_name)) + String(service) + String(method)
        return super()._process_userauth_request(_pkttype, _pktid, SSHPacket(header))

    _packet_handlers: dict[int, Any] = asyncssh.SSHServerConnection._packet_handlers | {
        MSG_USERAUTH_REQUEST: _process_userauth_request
    }

    async def _finish_userauth(self, begin_auth: bool, method: bytes, packet: SSHPacket) -> None:
        # A key signs the request as it was sent, with the user name that it had.
        request, self._auth_request = self._auth_request, None
        if request is not None and self._connection_owner.may_try_again():
            await super()._finish_userauth(begin_auth, method, request)

    def get_key_option(self, option: str, default: object = None) -> object:
        """Whether a security key must be touched is its owner's choice."""
        return True if option == "no-touch-required" else super().get_key_option(option, default)

    async def validate_public_key(
        self, username: str, key_data: bytes, msg: bytes, signature: bytes
    ) -> bool:
        """The public callback cannot tell a key that is only offered from one that has signed."""
        try:
            key = decode_ssh_public_key(key_data)
        except (ValueError, OverflowError):
            self._connection_owner.key_unreadable()
            return False
        try:
            valid = await super().validate_public_key(username, key_data, msg, signature)
        except ValueError:
            valid = False
        if msg and valid:
            self._connection_owner.key_proven(key)
        elif msg:
            self._connection_owner.signature_failed()
        return valid

    async def _validate_client_certificate(self, username: str, key_data: bytes) -> None:
        """A certificate is never an identity here. Clients go on to offer the key inside it."""

    def send_userauth_failure(self, partial_success: bool) -> None:
        methods = [
            *get_supported_server_auth_methods(self),
            self._connection_owner.login_advice().encode(),
        ]
        self._auth = None
        self.send_packet(MSG_USERAUTH_FAILURE, NameList(methods), Boolean(partial_success))

    def _finish_recv_packet(
        self,
        pkttype: int,
        seq: int,
        _task: asyncio.Task[None] | None = None,
        is_async: bool = False,
    ) -> None:
        self.packets_received += 1
        if pkttype == MSG_KEXINIT and self._kex:
            self.packets_received += KEY_EXCHANGE_COST
            self._check_guessed_key_exchange()
        super()._finish_recv_packet(pkttype, seq, _task, is_async)

    def _check_guessed_key_exchange(self) -> None:
        """Dropbear sends a guess at the key exchange, and sends again if RFC 4253 calls it wrong.

        It is wrong unless both sides put the same algorithms first. asyncssh would use it
        whenever its algorithm is the one agreed, and then choke on the second.
        """
        offer = SSHPacket(self._client_kexinit[KEXINIT_HEADER_BYTES:])
        lists = [offer.get_namelist() for _ in range(KEXINIT_LISTS)]
        host_keys = self._server_host_key_algs or []
        right = lists[0][:1] == list(self._kex_algs[:1]) and lists[1][:1] == list(host_keys[:1])
        self._ignore_first_kex = offer.get_boolean() and not right

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        # asyncssh encrypts an empty packet before each real one, which only CBC ciphers need.
        if pkttype == MSG_IGNORE:
            return
        super().send_packet(pkttype, *args, handler=handler)
        # A client can also hold output back by starting a key exchange and never finishing it.
        if self._deferred_packets:
            self._deferred_bytes += DEFERRED_PACKET_OVERHEAD + sum(map(len, args))
        else:
            self._deferred_bytes = 0
        if self.congested or self._deferred_bytes:
            self._connection_owner.check_output()

    @property
    def unsent_bytes(self) -> int:
        buffered = self._transport.get_write_buffer_size() if self._transport else 0
        return buffered + self._deferred_bytes


class SessionChannel(_Unlogged, asyncssh.SSHServerChannel[bytes]):
    def __init__(self, connection: Connection) -> None:
        super().__init__(
            connection,
            asyncio.get_running_loop(),
            allow_pty=True,
            line_editor=False,
            line_echo=False,
            line_history=0,
            max_line_length=0,
            encoding=None,
            errors="strict",
            window=INPUT_WINDOW,
            max_pktsize=LARGEST_INPUT_PACKET,
        )
        self.variables: dict[str, str] = {}

    def process_open(
        self, send_chan: int, send_window: int, send_pktsize: int, session: Any
    ) -> None:
        # A client that asked for one byte a packet would have each byte encrypted on its own.
        packet_size = max(send_pktsize, SMALLEST_OUTPUT_PACKET)
        super().process_open(send_chan, send_window, packet_size, session)

    def _process_env_request(self, packet: SSHPacket) -> bool:
        name, value = packet.get_string().decode("latin-1"), packet.get_string()
        if name in VARIABLES:
            self.variables[name] = value[:LONGEST_VARIABLE].decode("latin-1")
        return name in VARIABLES

    def _accept_data(self, data: bytes, datatype: int | None = None) -> None:
        # asyncssh opens the whole window again for the first piece that it delivers after a
        # pause, so the pieces must be one, or a client could pile them up without end.
        super()._accept_data(data, datatype)
        if len(self._recv_buf) > 1:
            self._recv_buf[:] = [(b"".join(piece for piece, _ in self._recv_buf), datatype)]

    def _close_send(self) -> None:
        # Otherwise a client's close is not noticed until all the input before it has been read.
        self._recv_buf.clear()
        super()._close_send()
