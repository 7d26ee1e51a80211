"""This process's own terminal, as a channel for the screens."""

import asyncio
import os
import signal
import sys
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sshgame.channel import Listener, clamp_size
from sshgame.gateway.channel import describe_terminal

_INPUT, _OUTPUT = 0, 1
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def _size() -> tuple[int, int]:
    return clamp_size(*os.get_terminal_size(_OUTPUT))


class LocalTerminal:
    congested = False

    def __init__(self) -> None:
        self.terminal = describe_terminal(os.environ.get("TERM", ""), _size(), os.environ)
        self._loop = asyncio.get_running_loop()
        self._listener: Listener | None = None

    @contextmanager
    def raw(self) -> Iterator[None]:
        saved = termios.tcgetattr(_INPUT)
        tty.setraw(_INPUT, termios.TCSADRAIN)
        try:
            yield
        finally:
            self.pause_input()
            with suppress(termios.error):
                termios.tcsetattr(_INPUT, termios.TCSAFLUSH, saved)

    def attach(self, listener: Listener) -> None:
        self._listener = listener
        self._loop.add_signal_handler(signal.SIGWINCH, lambda: listener.resized(*_size()))
        for stop in _STOP_SIGNALS:
            self._loop.add_signal_handler(stop, listener.input_ended)
        self.resume_input()

    def _read(self, listener: Listener) -> None:
        data = b""
        with suppress(OSError):
            data = os.read(_INPUT, 4096)
        if data:
            listener.received(data)
        else:
            self.pause_input()
            listener.input_ended()

    def write(self, data: bytes) -> None:
        with suppress(OSError):
            while data:
                data = data[os.write(_OUTPUT, data) :]

    def write_error(self, data: bytes) -> None:
        sys.stderr.buffer.write(data)

    def pause_input(self) -> None:
        self._loop.remove_reader(_INPUT)

    def resume_input(self) -> None:
        if self._listener:
            self._loop.add_reader(_INPUT, self._read, self._listener)
