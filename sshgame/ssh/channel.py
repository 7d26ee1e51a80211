"""An SSH session channel, as the `Channel` that front ends use."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Protocol

import asyncssh

from sshgame.gateway.channel import BaseChannel, describe_terminal

CONGESTED_BYTES = 16 * 1024


class ChannelOwner(Protocol):
    """protocol.py implements it."""

    congested: bool
    channels: set["SshChannel"]

    def start_command(self, channel: "SshChannel", command_line: str) -> None: ...

    def count_data(self, size: int) -> None: ...

    def check_output(self) -> None: ...


class SshChannel(BaseChannel, asyncssh.SSHServerSession[bytes]):
    """Subsystems, SFTP among them, stay refused as in asyncssh.SSHServerSession."""

    def __init__(self, owner: ChannelOwner, ping: Callable[[], Awaitable[None]]) -> None:
        super().__init__()
        self.ping = ping
        self.started = False
        self.setup_bytes = 0
        self._owner = owner
        self._window_full = self._opened = self._resuming = False

    @property
    def congested(self) -> bool:
        return self._window_full or self._owner.congested

    @property
    def closing(self) -> bool:
        return self._opened and self._channel.is_closing()

    @property
    def unsent_bytes(self) -> int:
        return self._channel.get_write_buffer_size() if self._opened else 0

    def write(self, data: bytes) -> None:
        self._write(data, None)

    def write_error(self, data: bytes) -> None:
        self._write(data, asyncssh.EXTENDED_DATA_STDERR)

    def _write(self, data: bytes, stream: int | None) -> None:
        if not self._channel.is_closing():
            self._channel.write(data, stream)
            self._owner.check_output()

    def exit(self, status: int) -> None:
        # Some clients wait for the end of the output before they look at the status.
        self._channel.write_eof()
        self._channel.exit(status)

    def notice_close(self) -> None:
        """asyncssh reports a client's close only once all the input before it has been read."""
        if self.closing:
            self._channel.close()

    def _set_reading(self, reading: bool) -> None:
        if self._resuming:
            return
        if not reading:
            self._channel.pause_reading()
        else:
            # asyncssh opens the whole window again for the first piece that it delivers after a
            # pause. So all are taken at once, or a client could pile them up without end.
            self._resuming = True
            self._channel.resume_reading()
            self._resuming = False
            if self._held:
                self._channel.pause_reading()

    # The rest is called by asyncssh.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._opened = chan, True
        chan.set_write_buffer_limits(CONGESTED_BYTES)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        channel, self.started = self._channel, True
        if (term := channel.get_terminal_type()) is not None:
            sent = channel.get_environment_bytes().items()
            variables = {name.decode(): value.decode("latin-1") for name, value in sent}
            self.terminal = describe_terminal(term, channel.get_terminal_size()[:2], variables)
        self._owner.start_command(self, channel.get_command() or "")

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._owner.count_data(len(data))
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
        self._owner.channels.discard(self)
        self._lose()
