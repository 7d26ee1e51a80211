"""One SSH client: its socket, read at the pace that it is allowed, and its channels."""

import asyncio
from typing import NoReturn

import asyncssh

from sshgame.backend.accounts.visitor import PublicKey
from sshgame.backend.core.connect_command import ConnectCommand
from sshgame.gateway.channel import TOO_MUCH_OUTPUT
from sshgame.gateway.gateway import Gateway
from sshgame.gateway.limiter import TOO_OFTEN, ConnectionSlot, log_refusal
from sshgame.gateway.pacing import PacedProtocol
from sshgame.gateway.visit import Identity
from sshgame.ssh.channel import SshChannel
from sshgame.ssh.connection import Connection

PACKET_BYTES = 40
"""What SSH wraps around a packet's data. Packets are counted by the bytes that were not data."""
MOST_SETUP_BYTES = 128 * 1024
"""Of a channel's variables, terminal and command, which asyncssh keeps whole."""


class SshProtocol(PacedProtocol):
    def __init__(
        self,
        gateway: Gateway,
        slot: ConnectionSlot,
        reached: ConnectCommand,
        options: asyncssh.SSHServerConnectionOptions,
    ) -> None:
        self.gateway = gateway
        self.slot = slot
        self.connection = Connection(options)
        self.connection.set_extra_info(protocol=self)
        self.congested = False
        self.channels: set[SshChannel] = set()
        self._reached = reached
        self._wrapping_bytes = 0
        self._had_channel = False
        self._logged_refusals: tuple[str, ...] = ()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.connection.connection_made(transport)
        self.slot.hang_up = self._hang_up
        if not self.slot.held:
            self.connection.abort()

    def _hang_up(self, message: str) -> None:
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, message)

    def connection_lost(self, exc: Exception | None) -> None:
        self.connection.connection_lost(exc)

    def handle_input(self, data: bytes) -> None:
        if self.slot.running_commands or self.slot.group is None:
            self._pass_on(data)
            return

        def go_on() -> None:
            if not self.transport.is_closing():
                self._pass_on(data)
                self.pacer.want(True)

        # A crowd's key exchanges would otherwise all fall in one round of the loop, ahead of moves.
        self.pacer.want(False)
        self.gateway.backend.context.queues.loop.call((self.slot.group, 0, 0), go_on)

    def _pass_on(self, data: bytes) -> None:
        self._wrapping_bytes += len(data)
        self.connection.data_received(data)
        for channel in tuple(self.channels):
            channel.notice_close()
            if not channel.started:
                channel.setup_bytes += max(0, self._wrapping_bytes)
                if channel.setup_bytes > MOST_SETUP_BYTES:
                    self.slot.evict(
                        "channel_setup", "Your client sent too much before its command."
                    )
        wrapping = max(0, self._wrapping_bytes)
        self._wrapping_bytes -= wrapping
        terminal = all(channel.terminal for channel in self.channels)
        allowed = self.gateway.limiter.packets_per_second(terminal=terminal)
        self.pacer.charge(wrapping / PACKET_BYTES, len(data), allowed)
        self.check_output()

    def count_data(self, size: int) -> None:
        """That many of the bytes received were a channel's data."""
        self._wrapping_bytes -= size

    def pause_writing(self) -> None:
        self.congested = True

    def resume_writing(self) -> None:
        self.congested = False
        for channel in tuple(self.channels):
            channel.drained()

    def check_output(self) -> None:
        """Disconnect a client for which too much output is waiting."""
        if self.transport.is_closing():
            return
        waiting = self.transport.get_write_buffer_size() + self.connection.held_bytes
        waiting += sum(channel.unsent_bytes for channel in self.channels)
        if waiting > self.gateway.limiter.limits.output_bytes:
            self.slot.evict("output", TOO_MUCH_OUTPUT)

    def logged_in(self, key: PublicKey | None, notice: str) -> None:
        limits, user_name = self.gateway.limiter.limits, self.connection.get_extra_info("username")
        self._identity = Identity(self.slot, key, user_name, self._reached, notice)
        self.slot.allow(limits.login_seconds)
        self.connection.set_keepalive(limits.keepalive_seconds)

    def open_channel(self) -> SshChannel:
        """Raises ChannelOpenError at a limit."""
        limiter = self.gateway.limiter
        # A command may outlast its channel while it waits for the store, and a channel its command
        # until the client agrees to close it.
        in_use = max(self.slot.running_commands, sum(not each.closing for each in self.channels))
        if max(in_use, len(self.channels) // 2) >= limiter.limits.channels_per_connection:
            self._refuse_channel("channels", "Too many channels on this connection. Close one.")
        # Each costs as much as a new connection, but for the key exchange.
        if self._had_channel and not limiter.count_arrival(self.slot.address):
            self._refuse_channel("address_rate", TOO_OFTEN)
        self._had_channel = True
        channel = SshChannel(self, self.connection.ping)
        self.channels.add(channel)
        return channel

    def _refuse_channel(self, reason: str, message: str) -> NoReturn:
        # Asking is cheap, and would fill the log.
        if reason not in self._logged_refusals:
            self._logged_refusals += (reason,)
            log_refusal(self.slot.address, reason)
        raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, message)

    def start_command(self, channel: SshChannel, command_line: str) -> None:
        self.gateway.start_command(self._identity, channel, command_line)
