"""The server: takes accepted sockets, and runs a visit for each command."""

import asyncio
import socket
from collections.abc import Coroutine
from contextlib import ExitStack, suppress
from contextvars import Context
from functools import partial

import asyncssh

from sshgame.backend import SERVER_RESTARTING, Backend, ConnectCommand, in_networks
from sshgame.ssh.addresses import host_reached, plain_address
from sshgame.ssh.gate import Gate, Ticket, TurnedAway
from sshgame.ssh.hostkey import HostKey
from sshgame.ssh.internals import Connection, use_our_chacha
from sshgame.ssh.keys import Policy
from sshgame.ssh.line import Line
from sshgame.ssh.listening import Acceptor
from sshgame.ssh.login import Login
from sshgame.ssh.proxy import read_header
from sshgame.ssh.turning_away import VERSION, Doorstep
from sshgame.ssh.visit import Caller, Visit
from sshgame.ssh.wire import Wire

KEY_EXCHANGES = ("mlkem768x25519-sha256", "curve25519-sha256", "curve25519-sha256@libssh.org")
CIPHERS = (
    "chacha20-poly1305@openssh.com",
    "aes256-gcm@openssh.com",
    "aes128-gcm@openssh.com",
    "aes256-ctr",
)
MACS = ("hmac-sha2-256-etm@openssh.com", "hmac-sha2-512-etm@openssh.com")

# Some clients send an empty packet before each real one.
PACKETS_PER_MESSAGE = 2.5
LEAST_PACKETS_PER_SECOND = 250
FAREWELL_SECONDS = 2
# Left alone, the kernel would hold megabytes of stale frames for a client that does not read.
KERNEL_OUTPUT_BYTES = 64 * 1024


def ssh_options(host_key: HostKey) -> asyncssh.SSHServerConnectionOptions:
    # ML-KEM is missing where cryptography was built against an older OpenSSL.
    known = {name.decode() for name in asyncssh.kex.get_kex_algs()}
    return asyncssh.SSHServerConnectionOptions(
        config=None,
        server_host_keys=[host_key],
        server_version=VERSION,
        kex_algs=[name for name in KEY_EXCHANGES if name in known],
        encryption_algs=CIPHERS,
        mac_algs=MACS,
        compression_algs=["none"],
        gss_host=None,
        host_based_auth=False,
        password_auth=False,
        agent_forwarding=False,
        x11_forwarding=False,
        x509_trusted_certs=None,
        login_timeout=0,  # The ticket has the timer.
        keepalive_count_max=3,
    )


class Server:
    def __init__(self, backend: Backend, host_key: HostKey, policy: Policy, own_name: str) -> None:
        self.backend = backend
        self.policy = policy
        self.gate = Gate(backend)
        self.own_name = own_name
        use_our_chacha()
        self._options = ssh_options(host_key)
        self._doorstep = Doorstep()
        self._acceptors: list[Acceptor] = []
        self._proxied: set[asyncio.Task[None]] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def packets_per_second(self, *, terminal: bool) -> float:
        """What one connection may send, of any kind, before it is slowed down."""
        limits = self.gate.limits
        wanted = limits.keys_per_second if terminal else limits.messages_per_second
        return max(wanted * PACKETS_PER_MESSAGE, LEAST_PACKETS_PER_SECOND)

    def set_policy(self, policy: Policy) -> None:
        """Those whom it no longer admits are shown out."""
        self.policy = policy
        for session in tuple(self.backend.sessions.values()):
            if objection := policy.objection(session.visitor.key):
                session.end(objection)

    def listen(self, listener: socket.socket) -> None:
        self.keep(Acceptor(listener, self._accepted))

    def keep(self, acceptor: Acceptor) -> None:
        """It is closed with the server."""
        self._acceptors.append(acceptor)

    def _accepted(self, client: socket.socket) -> None:
        try:
            address = client.getpeername()[0]
        except OSError:
            client.close()
            return
        if not in_networks(address, self.backend.settings.proxies):
            self.take(client, address)
        elif len(self._proxied) >= self.gate.limits.pending_logins:
            self.gate.note_refusal(plain_address(address), "pending_logins")
            client.close()
        else:
            task = asyncio.create_task(self._take_proxied(client, address), context=Context())
            self._proxied.add(task)
            task.add_done_callback(self._proxied.discard)

    async def _take_proxied(self, client: socket.socket, balancer: str) -> None:
        with ExitStack() as unless_taken, suppress(EOFError, ConnectionError):
            unless_taken.callback(client.close)
            try:
                async with asyncio.timeout(self.gate.limits.login_seconds):
                    route = await read_header(partial(asyncio.get_running_loop().sock_recv, client))
            except (ValueError, TimeoutError):
                self.gate.note_refusal(plain_address(balancer), "proxy_header")
                return
            self.take(client, *(route or (balancer, None)))
            unless_taken.pop_all()

    def take(
        self, client: socket.socket, address: str, dialled: tuple[str, int] | None = None
    ) -> None:
        """Speak SSH on a non-blocking socket, to a client at `address`."""
        address = plain_address(address)
        try:
            ticket = self.gate.arrive(address)
        except TurnedAway as refusal:
            self._doorstep.turn_away(client, str(refusal))
            return
        local, port = dialled or client.getsockname()[:2]
        login = Login(
            self, ticket, ConnectCommand(host_reached(address, local, self.own_name), port)
        )
        self.connect(client, Wire(Connection(self._options, login), login), ticket)

    def connect(
        self, client: socket.socket, protocol: asyncio.BaseProtocol, ticket: Ticket | None = None
    ) -> None:
        async def connect() -> None:
            try:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_OUTPUT_BYTES)
                await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, client)
            except OSError:
                client.close()
                if ticket:
                    ticket.release()

        self.spawn(connect())

    def start_visit(self, caller: Caller, line: Line, typed: str) -> None:
        self.spawn(Visit(self.backend, self.gate, self.policy, caller, line).run(typed))

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.get_running_loop().create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        """Tell everyone, give their terminals back, and hang up on those who do not leave."""
        for acceptor in self._acceptors:
            acceptor.close()
        for task in self._proxied:
            task.cancel()
        self._doorstep.close()
        for ticket in tuple(self.gate.pending):
            ticket.close(SERVER_RESTARTING)
        self.backend.end_sessions()
        # A full house takes a while to show out.
        patience = FAREWELL_SECONDS + len(self._tasks) / 500
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=patience)
        if self.gate.tickets:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.gate.emptied.wait(), FAREWELL_SECONDS / 2)
        for ticket in tuple(self.gate.tickets):
            ticket.close(SERVER_RESTARTING)
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=FAREWELL_SECONDS / 2)
