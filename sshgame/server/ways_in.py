"""The server: takes accepted sockets, and runs a CommandSession for each command."""

import asyncio
import socket
from collections.abc import Coroutine
from contextlib import ExitStack, suppress
from contextvars import Context
from functools import partial

from sshgame.addresses import in_networks
from sshgame.backend.backend import Backend
from sshgame.backend.core.connect_command import ConnectCommand
from sshgame.backend.session.admission import SERVER_RESTARTING
from sshgame.gateway.addresses import host_reached, plain_address
from sshgame.gateway.channel import BaseChannel
from sshgame.gateway.limiter import (
    ConnectionLimiter,
    ConnectionRejected,
    ConnectionSlot,
    log_refusal,
)
from sshgame.gateway.listening import Acceptor
from sshgame.gateway.policy import AccessPolicy
from sshgame.gateway.proxy import read_header
from sshgame.gateway.visit import ClientInfo, CommandSession
from sshgame.ssh.early_rejection import EarlyRejection
from sshgame.ssh.handler import ConnectionHandler
from sshgame.ssh.host_key import HostKey
from sshgame.ssh.internals import Connection
from sshgame.ssh.options import ssh_options
from sshgame.ssh.protocol import SshProtocol
from sshgame.unix.local import LocalAccess, LocalChannel
from sshgame.unix.relayed import RelayedChannel, admit_relay

FAREWELL_SECONDS = 2
# Left alone, the kernel would hold megabytes of stale frames for a client that does not read.
KERNEL_OUTPUT_BYTES = 64 * 1024


class SshServer:
    def __init__(
        self, backend: Backend, host_key: HostKey, policy: AccessPolicy, own_name: str
    ) -> None:
        self._backend = backend
        self._policy = policy
        self.limiter = ConnectionLimiter(
            lambda: backend.settings.limits, backend.system_clock.monotonic
        )
        self._own_name = own_name
        self._options = ssh_options(host_key)
        self._early_rejection = EarlyRejection()
        self._acceptors: list[Acceptor] = []
        self._proxied: set[asyncio.Task[None]] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def set_policy(self, policy: AccessPolicy) -> None:
        """Also ends the sessions of those whom it does not admit."""
        self._policy = policy
        for session in tuple(self._backend.sessions.values()):
            if objection := policy.objection(session.visitor.key):
                session.end(objection)

    def listen(self, listener: socket.socket) -> None:
        """Accept SSH clients on this socket, which is closed with the server."""
        self._acceptors.append(Acceptor(listener, self._accepted))

    def listen_for_relay(self, listener: socket.socket, relay_uid: int) -> None:
        """Accept the relay on this UNIX socket, which is closed with the server."""

        def accepted(client: socket.socket) -> None:
            if admit_relay(client, relay_uid):
                user = self._backend.settings.relay_user
                channel = RelayedChannel(self.limiter, self._start_command, self._own_name, user)
                self._attach(client, channel)

        self._acceptors.append(Acceptor(listener, accepted))

    def listen_for_local_users(self, listener: socket.socket, *, only_sshd: bool) -> None:
        """Accept `sshgame play` on this UNIX socket, which is closed with the server.

        `only_sshd` means that anyone else has to come through the relay.
        """
        settings = self._backend.settings
        account = settings.relay_user if only_sshd else ""
        reached = ConnectCommand(self._own_name, settings.port, account, settings.local_socket)
        access = LocalAccess(settings.local_group, reached)

        async def admit(client: socket.socket) -> None:
            if client_info := await access.admit(client, self.limiter):
                channel = LocalChannel(self.limiter, self._start_command, client_info)
                self._attach(client, channel, client_info.slot)

        self._acceptors.append(Acceptor(listener, lambda client: self.spawn(admit(client))))

    def _accepted(self, client: socket.socket) -> None:
        try:
            address = client.getpeername()[0]
        except OSError:
            client.close()
            return
        if not in_networks(address, self._backend.settings.proxies):
            self._speak_ssh(client, address)
        elif len(self._proxied) >= self.limiter.limits.pending_logins:
            log_refusal(plain_address(address), "pending_logins")
            client.close()
        else:
            task = asyncio.create_task(self._read_proxy_header(client, address), context=Context())
            self._proxied.add(task)
            task.add_done_callback(self._proxied.discard)

    async def _read_proxy_header(self, client: socket.socket, balancer: str) -> None:
        with ExitStack() as unless_taken, suppress(EOFError, ConnectionError):
            unless_taken.callback(client.close)
            try:
                async with asyncio.timeout(self.limiter.limits.login_seconds):
                    route = await read_header(partial(asyncio.get_running_loop().sock_recv, client))
            except (ValueError, TimeoutError):
                log_refusal(plain_address(balancer), "proxy_header")
                return
            if route:
                self._speak_ssh(client, route.client, route.dialled)
            else:
                self._speak_ssh(client, balancer)
            unless_taken.pop_all()

    def _speak_ssh(
        self, client: socket.socket, address: str, dialled: tuple[str, int] | None = None
    ) -> None:
        """Speak SSH on a non-blocking socket, to a client at `address`."""
        address = plain_address(address)
        try:
            slot = self.limiter.admit(address)
        except ConnectionRejected as refusal:
            self._early_rejection.reject(client, str(refusal))
            return
        local, port = dialled or client.getsockname()[:2]
        reached = ConnectCommand(host_reached(address, local, self._own_name), port)
        handler = ConnectionHandler(
            slot, reached, self.limiter, lambda: self._policy, self._start_command
        )
        protocol = SshProtocol(
            Connection(self._options, handler), handler, self.limiter, self._backend.call_in_turn
        )
        self._attach(client, protocol, slot)

    def _attach(
        self,
        client: socket.socket,
        protocol: asyncio.BaseProtocol,
        slot: ConnectionSlot | None = None,
    ) -> None:
        async def connect() -> None:
            try:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_OUTPUT_BYTES)
                await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, client)
            except OSError:
                client.close()
                if slot:
                    slot.release()

        self.spawn(connect())

    def _start_command(
        self, client_info: ClientInfo, channel: BaseChannel, command_line: str
    ) -> None:
        session = CommandSession(self._backend, self.limiter, self._policy, client_info, channel)
        self.spawn(session.run(command_line))

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        """Run it in a task that the server waits for, briefly, as it closes."""
        task = asyncio.get_running_loop().create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        """Tell everyone, give their terminals back, and hang up on those who do not leave."""
        for acceptor in self._acceptors:
            acceptor.close()
        for task in self._proxied:
            task.cancel()
        self._early_rejection.close()
        for slot in tuple(self.limiter.pending):
            slot.close(SERVER_RESTARTING)
        self._backend.end_sessions()
        # Thousands of sessions take a while to end.
        patience = FAREWELL_SECONDS + len(self._tasks) / 500
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=patience)
        if self.limiter.slots:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.limiter.emptied.wait(), FAREWELL_SECONDS / 2)
        for slot in tuple(self.limiter.slots):
            slot.close(SERVER_RESTARTING)
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=FAREWELL_SECONDS / 2)
