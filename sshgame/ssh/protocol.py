"""Carries bytes between a socket and asyncssh, at the pace that the client is allowed."""

import asyncio
from collections.abc import Callable

from sshgame.gateway.limiter import ConnectionLimiter
from sshgame.gateway.pacing import PacedProtocol
from sshgame.ssh.handler import ConnectionHandler
from sshgame.ssh.internals import Connection


class SshProtocol(PacedProtocol):
    def __init__(
        self,
        connection: Connection,
        handler: ConnectionHandler,
        limiter: ConnectionLimiter,
        in_turn: Callable[[str, Callable[[], None]], None],
    ) -> None:
        """`in_turn` calls a function in an address's turn."""
        self._in_turn = in_turn
        self._connection = connection
        self._handler = handler
        self._limiter = limiter

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._connection.connection_made(transport)

    def handle_input(self, data: bytes) -> None:
        slot = self._handler.slot
        if slot.running_commands or slot.group is None:
            self._pass_on(data)
            return

        def go_on() -> None:
            if not self.transport.is_closing():
                self._pass_on(data)
                self.pacer.want(True)

        # A crowd's key exchanges would otherwise all fall in one round of the loop, ahead of moves.
        self.pacer.want(False)
        self._in_turn(slot.group, go_on)

    def _pass_on(self, data: bytes) -> None:
        connection = self._connection
        connection.data_received(data)
        packets, connection.packets_received = connection.packets_received, 0
        terminal = all(channel.terminal for channel in self._handler.channels)
        self.pacer.charge(packets, len(data), self._limiter.packets_per_second(terminal=terminal))

    def pause_writing(self) -> None:
        self._connection.congested = True

    def resume_writing(self) -> None:
        self._connection.congested = False
        self._handler.drained()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)
