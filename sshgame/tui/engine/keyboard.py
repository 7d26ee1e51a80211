"""Meters one client's input, so that a flood costs little and a held Enter acts once."""

import asyncio
from collections.abc import Callable

from sshgame.channel import Channel
from sshgame.config import Limits
from sshgame.tui.engine.keys import Input, KeyReader, Paste

REPEAT_SECONDS = 0.1
"""Enters closer together than this come from a key that is held down."""
QUIET_SECONDS = 0.3
"""A flood is over after a silence this long."""
_TYPED_BYTES = 256
_FLOOD_BYTES_PER_SECOND = 2_000_000
_LONGEST_PAUSE = 2.0


class Keyboard:
    def __init__(
        self, channel: Channel, limits: Limits, deliver: Callable[[list[Input]], None]
    ) -> None:
        self._channel, self._limits, self._deliver = channel, limits, deliver
        self._loop = asyncio.get_running_loop()
        self._reader = KeyReader(limits.paste_bytes)
        self._expiry: asyncio.TimerHandle | None = None
        self._pause: asyncio.TimerHandle | None = None
        self._paid_until = self._flood_until = 0.0
        self._last_enter: float | None = None

    def received(self, data: bytes) -> None:
        now = self._loop.time()
        if b"\x03" in data:
            self._deliver(["ctrl+c"])
            return
        unmarked_paste = len(data) > _TYPED_BYTES and b"\x1b" not in data[:_TYPED_BYTES]
        if now < self._flood_until:
            self._discard(len(data), now)
        elif unmarked_paste or len(data) > self._limits.paste_bytes:
            kept = data[: self._limits.paste_bytes]
            if unmarked_paste and self._reader.patience is None:
                found: list[Input] = [Paste(kept.partition(b"\x1b")[0].decode(errors="ignore"))]
            else:
                found = self._reader.feed(kept) + self._reader.expire()
            self._discard(len(data), now)
            self._pass_on(found, now)
        else:
            found = self._reader.feed(data)
            self._charge(max(len(found), 1, len(data) // 16) / self._limits.keys_per_second, now)
            self._pass_on(found, now)

    def close(self) -> None:
        for timer in (self._expiry, self._pause):
            if timer:
                timer.cancel()
        if self._pause:
            self._resume()

    def _discard(self, size: int, now: float) -> None:
        self._charge(size / _FLOOD_BYTES_PER_SECOND + 1 / self._limits.keys_per_second, now)
        if size > _TYPED_BYTES:
            self._flood_until = max(now, self._paid_until - 1) + QUIET_SECONDS

    def _charge(self, seconds: float, now: float) -> None:
        """A second's worth of keys may come at once. After that the client is made to wait."""
        self._paid_until = min(max(self._paid_until, now) + seconds, now + 1 + _LONGEST_PAUSE)
        if self._paid_until > now + 1 and not self._pause:
            self._channel.pause_input()
            self._pause = self._loop.call_later(self._paid_until - now - 1, self._resume)

    def _resume(self) -> None:
        self._pause = None
        self._channel.resume_input()

    def _expire(self) -> None:
        self._pass_on(self._reader.expire(), self._loop.time())

    def _pass_on(self, found: list[Input], now: float) -> None:
        if self._expiry:
            self._expiry.cancel()
        patience = self._reader.patience
        self._expiry = self._loop.call_later(patience, self._expire) if patience else None
        fresh = []
        for item in found:
            previous, self._last_enter = self._last_enter, now if item == "enter" else None
            if item != "enter" or previous is None or now - previous > REPEAT_SECONDS:
                fresh.append(item)
        if fresh:
            self._deliver(fresh)
