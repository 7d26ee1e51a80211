"""A channel as lines in and lines out, with input that comes too fast slowed down."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from sshgame.channel import Channel
from sshgame.config import Settings
from sshgame.lineio.lines import CTRL_C, InputSignal, LineEditor, LineSplitter
from sshgame.token_bucket import TokenBucket

MOST_UNREAD_BYTES = 64 * 1024


def encode_lines(channel: Channel, lines: Iterable[str]) -> bytes:
    ending = "\r\n" if channel.terminal else "\n"
    return "".join(line + ending for line in lines).encode(errors="replace")


class LineStream:
    """A person's lines are edited, and echoed to a terminal. A program's are never echoed."""

    def __init__(self, channel: Channel, settings: Settings, *, person: bool) -> None:
        self.channel = channel
        self.line_bytes = settings.limits.line_bytes
        self.on_interrupt: Callable[[], None] | None = None
        """Called at a person's Ctrl+C, which is otherwise read only after the lines before it."""
        per_second = settings.limits.messages_per_second
        self._rate = TokenBucket(per_second, per_second, time.monotonic())
        self._echoes = person and channel.terminal is not None
        self._editor = LineEditor(self.line_bytes, self._echo if self._echoes else None)
        edited = person or channel.terminal
        self._source = self._editor if edited else LineSplitter(self.line_bytes)
        self._unread = bytearray()
        self._woken = asyncio.Event()
        self._paused = self._input_ended = False

    def complete_with(self, complete: Callable[[str], str]) -> None:
        """At a terminal, Tab adds what this returns for the line so far, or else a space."""
        if self._echoes:
            self._editor.complete = complete

    def received(self, data: bytes) -> None:
        self._unread += data
        if self._echoes and self.on_interrupt and CTRL_C.encode() in data:
            self.on_interrupt()
        if len(self._unread) >= MOST_UNREAD_BYTES and not self._paused:
            self._paused = True
            self.channel.pause_input()
        self.wake()

    def resized(self, columns: int, rows: int) -> None:
        """The client's terminal wraps long lines by itself."""

    def input_ended(self) -> None:
        self._input_ended = True
        self.wake()

    def drained(self) -> None:
        self.wake()

    def wake(self) -> None:
        self._woken.set()

    async def wait(self, seconds: float | None = None) -> None:
        """Return at the next `wake`, or after this many seconds."""
        self._woken.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()

    async def read(self) -> bytes | InputSignal | None:
        """Return the next line, or None after a wait: the caller checks its state and reads on."""
        # Lines that are refused at once would otherwise keep the loop from everyone else.
        if self._unread:
            await asyncio.sleep(0)
        if self.channel.congested or not (self._unread or self._input_ended):
            await self.wait()
            return None
        if not self._unread:
            return self._source.rest() or InputSignal.HANG_UP
        if not self._rate.take(1, time.monotonic()):
            await self.wait(1 / self._rate.per_second)
            return None
        line = self._source.take(self._unread)
        if self._paused and len(self._unread) < MOST_UNREAD_BYTES // 2:
            self._paused = False
            self.channel.resume_input()
        return line

    def write(self, lines: Iterable[str]) -> None:
        """A half-typed line is shown again below them."""
        data = encode_lines(self.channel, lines)
        if data and self._echoes and self._editor.typed:
            data = b"\r\n" + data + self._editor.typed.encode()
        if data:
            self.channel.write(data)

    def _echo(self, text: str) -> None:
        self.channel.write(text.encode())
