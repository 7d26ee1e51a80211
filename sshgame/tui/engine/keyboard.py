"""Meters one client's input, so that a flood costs little and a held Enter acts once."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from time import thread_time

from sshgame.channel import Channel
from sshgame.config import Limits
from sshgame.tui.engine.keys import Input, KeyReader, Paste

REPEAT_SECONDS = 0.1
"""Enters closer together than this come from a key that is held down."""
QUIET_SECONDS = 0.3
"""A flood is over after a silence this long."""
TURN_SECONDS = 0.008
"""After this much CPU, the rest of a client's keys wait, and other clients have their turn."""
KEY_SECONDS = 0.002
"""A key that takes more CPU than this, as on a huge screen, counts as several."""
_TYPED_BYTES = 256
_FLOOD_BYTES_PER_SECOND = 2_000_000
_LONGEST_PAUSE = 2.0


class Keyboard:
    def __init__(
        self,
        channel: Channel,
        limits: Limits,
        deliver: Callable[[Iterator[Input]], None],
        ready: Callable[[], bool],
    ) -> None:
        self._channel, self._limits, self._deliver, self._ready = channel, limits, deliver, ready
        self._loop = asyncio.get_running_loop()
        self._reader = KeyReader(limits.paste_bytes)
        self._expiry: asyncio.TimerHandle | None = None
        self._pause: asyncio.TimerHandle | None = None
        self._rest: asyncio.TimerHandle | None = None
        self._waiting: deque[Input] = deque()
        self._paid_until = self._flood_until = 0.0
        self._last_enter: float | None = None

    def received(self, data: bytes) -> None:
        now = self._loop.time()
        if b"\x03" in data:
            self._deliver(iter(["ctrl+c"]))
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

    def ended(self) -> None:
        """The client leaves, once the keys that it sent have been taken."""
        self._queue(["ctrl+c"])

    def close(self) -> None:
        for timer in (self._expiry, self._pause, self._rest):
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
        self._queue(fresh[: max(self._limits.paste_bytes - len(self._waiting), 0)])

    def _queue(self, inputs: list[Input]) -> None:
        self._waiting += inputs
        if self._waiting and not self._rest:
            self._take_turn()

    def _take_turn(self) -> None:
        self._rest = None
        began, count = thread_time(), len(self._waiting)
        self._deliver(self._until(began + TURN_SECONDS))
        taken, work = count - len(self._waiting), (thread_time() - began) / KEY_SECONDS
        per_second = self._limits.keys_per_second
        if work > taken > 0:
            self._charge((work - taken) / per_second, self._loop.time())
        if self._waiting:
            self._rest = self._loop.call_later(max(work, 1) / per_second, self._take_turn)

    def _until(self, end: float) -> Iterator[Input]:
        while self._waiting and self._ready():
            yield self._waiting.popleft()
            if thread_time() >= end:
                return
