"""An SSH session channel, as the `Channel` that front ends use."""

from collections.abc import Mapping
from typing import Protocol

import asyncssh

from sshgame.gateway.channel import BaseChannel, describe_terminal
from sshgame.ssh.internals import Connection, SessionChannel

CONGESTED_BYTES = 16 * 1024


class ChannelOwner(Protocol):
    """What a channel asks of its connection's handler."""

    def start_command(self, channel: "SshChannel", command_line: str) -> None: ...

    def check_output(self) -> None: ...

    def channel_closed(self, channel: "SshChannel") -> None: ...


class SshChannel(BaseChannel, asyncssh.SSHServerSession[bytes]):
    """Subsystems, SFTP among them, stay refused as in asyncssh.SSHServerSession."""

    def __init__(
        self, owner: ChannelOwner, connection: Connection, channel: SessionChannel
    ) -> None:
        super().__init__()
        self._owner = owner
        self._connection = connection
        self._channel = channel
        self.ping = connection.ping
        self._window_full = self._opened = False

    @property
    def congested(self) -> bool:
        return self._window_full or self._connection.congested

    @property
    def closing(self) -> bool:
        return self._opened and self._channel.is_closing()

    @property
    def unsent_bytes(self) -> int:
        return self._channel.get_write_buffer_size()

    def write(self, data: bytes) -> None:
        self._write(data, None)

    def write_error(self, data: bytes) -> None:
        self._write(data, asyncssh.EXTENDED_DATA_STDERR)

    def _write(self, data: bytes, stream: int | None) -> None:
        if not self._channel.is_closing():
            self._channel.write(data, stream)
            if self._channel.get_write_buffer_size():
                self._owner.check_output()

    def exit(self, status: int) -> None:
        # Some clients wait for the end of the output before they look at the status.
        self._channel.write_eof()
        self._channel.exit(status)

    def _set_reading(self, reading: bool) -> None:
        if reading:
            self._channel.resume_reading()
        else:
            self._channel.pause_reading()

    # The rest is called by asyncssh.

    def connection_made(self, chan: object) -> None:
        self._opened = True
        self._channel.set_write_buffer_limits(CONGESTED_BYTES)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        channel = self._channel
        if (term := channel.get_terminal_type()) is not None:
            size = channel.get_terminal_size()[:2]
            self.terminal = describe_terminal(term, size, channel.variables)
        self._owner.start_command(self, channel.get_command() or "")

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._received(data)

    def eof_received(self) -> bool:
        self._input_ended()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._resized(width, height)

    def pause_writing(self) -> None:
        self._window_full = True

    def resume_writing(self) -> None:
        self._window_full = False
        self.drained()

    def connection_lost(self, exc: Exception | None) -> None:
        self._owner.channel_closed(self)
        self._lose()
