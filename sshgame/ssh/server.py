"""Accepting SSH clients, who come directly or through a balancer."""

import asyncio
import socket
from contextlib import ExitStack, suppress
from contextvars import Context
from functools import partial

from sshgame.addresses import host_reached, in_networks, plain_address
from sshgame.backend.core.connect_command import ConnectCommand
from sshgame.gateway.gateway import Gateway
from sshgame.gateway.limiter import ConnectionRejected, log_refusal
from sshgame.gateway.proxy import read_header
from sshgame.ssh.early_rejection import EarlyRejection
from sshgame.ssh.host_key import HostKey
from sshgame.ssh.login import Login
from sshgame.ssh.options import ssh_options
from sshgame.ssh.protocol import SshProtocol


class SshServer:
    def __init__(self, gateway: Gateway, host_key: HostKey) -> None:
        self._gateway = gateway
        self._options = ssh_options(host_key, server_factory=Login)
        self._early_rejection = EarlyRejection()
        self._proxied: set[asyncio.Task[None]] = set()
        gateway.on_close.callback(self._close)

    def listen(self, listener: socket.socket) -> None:
        self._gateway.accept(listener, self._accepted)

    def _accepted(self, client: socket.socket) -> None:
        try:
            address = client.getpeername()[0]
        except OSError:
            client.close()
            return
        settings = self._gateway.backend.settings
        if not in_networks(address, settings.proxies):
            self._speak_ssh(client, address)
        elif len(self._proxied) >= settings.limits.pending_logins:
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
                async with asyncio.timeout(self._gateway.limiter.limits.login_seconds):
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
        gateway, address = self._gateway, plain_address(address)
        try:
            slot = gateway.limiter.admit(address)
        except ConnectionRejected as refusal:
            self._early_rejection.reject(client, str(refusal))
            return
        local, port = dialled or client.getsockname()[:2]
        reached = ConnectCommand(host_reached(address, local, gateway.own_name), port)
        gateway.attach(client, SshProtocol(gateway, slot, reached, self._options), slot)

    def _close(self) -> None:
        for task in self._proxied:
            task.cancel()
        self._early_rejection.close()
