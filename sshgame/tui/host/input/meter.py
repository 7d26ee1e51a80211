"""Meters one client's input, so that a flood costs little and others get their turn."""

import asyncio
import re
from collections import deque
from collections.abc import Callable, Iterator
from time import thread_time

from sshgame.backend.core.work.work import Work
from sshgame.channel import Channel
from sshgame.config import Limits
from sshgame.token_bucket import TokenBucket
from sshgame.tui.host.input.held_enter import REPEAT_SECONDS, HeldEnterFilter
from sshgame.tui.host.input.parser import Input, InputParser, Paste

QUIET_SECONDS = 0.3
"""A flood is over after a silence this long."""
TURN_SECONDS = 0.008
"""After this much CPU, the rest of a client's keys wait, and other clients have their turn."""
KEY_SECONDS = 0.002
"""Work is counted as one key for each this much CPU."""
WORK_BURST_SECONDS = 3.0
"""This many seconds' worth of work may be set off at once. Then keys wait until it is paid for."""

_TYPED_BYTES = 256
_FLOOD_BYTES_PER_SECOND = 2_000_000
_LONGEST_PAUSE = 2.0
# Nobody types a line, and the start of the next, within one packet.
_SEVERAL_LINES = re.compile(rb"[^\r\n][\r\n]+[^\r\n]")


class WholeLoop:
    """For an app that has the process to itself."""

    def call_in_turn(self, callback: Callable[[], None]) -> None:
        callback()

    def charge(self, seconds: float) -> None:
        """There is nobody to share with."""


LoopShare = Work | WholeLoop
"""A client's share of the event loop, among those of its address."""


def _is_unmarked_paste(data: bytes) -> bool:
    if b"\x1b" in data[:_TYPED_BYTES]:
        return False
    return len(data) > _TYPED_BYTES or (len(data) > 2 and bool(_SEVERAL_LINES.search(data)))


class InputMeter:
    """`deliver` takes inputs from its iterator for as long as it can. If it stops early because
    `ready` has become false, it calls `resume` when that changes."""

    def __init__(
        self,
        channel: Channel,
        limits: Limits,
        deliver: Callable[[Iterator[Input]], None],
        ready: Callable[[], bool],
        share: LoopShare,
    ) -> None:
        self._share = share
        self._channel, self._limits, self._deliver, self._ready = channel, limits, deliver, ready
        self._loop = asyncio.get_running_loop()
        self._parser = InputParser(limits.paste_bytes)
        self._held_enter = HeldEnterFilter()
        self._expiry: asyncio.TimerHandle | None = None
        self._pause: asyncio.TimerHandle | None = None
        self._next_turn: asyncio.TimerHandle | None = None
        self._waiting: deque[Input] = deque()
        self._flood_until, now = 0.0, self._loop.time()
        # Both are counted in seconds of the client's allowance.
        self._keys = TokenBucket(1, 1, now)
        self._work = TokenBucket(WORK_BURST_SECONDS, 1, now)

    @property
    def idle(self) -> bool:
        """Whether every whole key that was received has been delivered."""
        return not (self._waiting or self._held_enter.waiting)

    def received(self, data: bytes) -> None:
        now, most = self._loop.time(), self._limits.paste_bytes
        if b"\x03" in data:
            self._deliver(iter(["ctrl+c"]))
        elif now < self._flood_until:
            self._discard(len(data), now)
        elif self._parser.between_keys and _is_unmarked_paste(data):
            self._discard(len(data), now)
            self._pass_on([Paste(data[:most].partition(b"\x1b")[0].decode(errors="ignore"))], now)
        elif len(data) > most:
            self._discard(len(data), now)
            self._pass_on(self._parser.feed(data[:most]) + self._parser.expire(), now)
        else:
            found = self._parser.feed(data)
            keys = max(len(found), 1, len(data) // 16)
            self._charge_keys(keys / self._limits.keys_per_second, now)
            self._pass_on(found, now)

    def ended(self) -> None:
        """The client leaves, once the keys that it sent have been taken."""
        self._queue([*self._held_enter.release(), "ctrl+c"])

    def put_back(self, item: Input) -> None:
        """Make this the next input."""
        self._waiting.appendleft(item)

    def charge_work(self, cpu_seconds: float) -> None:
        """Count work that this client set off against its share of the CPU."""
        keys = cpu_seconds / KEY_SECONDS
        self._work.spend(keys / self._limits.keys_per_second, self._loop.time())

    def resume(self) -> None:
        """Deliver what is waiting, as soon as the client's share allows."""
        if self._waiting and not self._next_turn and self._ready():
            if debt := self._work.wait(self._loop.time()):
                self._next_turn = self._loop.call_later(debt, self._ask_for_turn)
            else:
                self._ask_for_turn()

    def close(self) -> None:
        for timer in (self._expiry, self._pause, self._next_turn):
            if timer:
                timer.cancel()
        if self._pause:
            self._resume_reading()

    def _discard(self, size: int, now: float) -> None:
        self._charge_keys(size / _FLOOD_BYTES_PER_SECOND + 1 / self._limits.keys_per_second, now)
        if size > _TYPED_BYTES:
            self._flood_until = now + self._keys.wait(now) + QUIET_SECONDS

    def _charge_keys(self, seconds: float, now: float) -> None:
        """A second's worth of keys may come at once. After that the client is made to wait."""
        if self._keys.take(seconds, now):
            return
        self._keys.spend(min(seconds, self._keys.tokens(now) + _LONGEST_PAUSE), now)
        if not self._pause:
            self._channel.pause_input()
            self._pause = self._loop.call_later(self._keys.wait(now), self._resume_reading)

    def _resume_reading(self) -> None:
        self._pause = None
        self._channel.resume_input()

    def _expire(self) -> None:
        self._expiry = None
        if self._held_enter.waiting:
            self._queue(self._held_enter.release())
            self._pass_on([], self._loop.time())
        else:
            self._pass_on(self._parser.expire(), self._loop.time())

    def _pass_on(self, found: list[Input], now: float) -> None:
        found = self._held_enter.filter(found, now)
        if self._expiry:
            self._expiry.cancel()
        patience = REPEAT_SECONDS if self._held_enter.waiting else self._parser.patience
        self._expiry = self._loop.call_later(patience, self._expire) if patience else None
        self._queue(found[: max(self._limits.paste_bytes - len(self._waiting), 0)])

    def _queue(self, inputs: list[Input]) -> None:
        self._waiting += inputs
        self.resume()

    def _ask_for_turn(self) -> None:
        self._next_turn = None
        self._share.call_in_turn(self._take_turn)

    def _take_turn(self) -> None:
        began = thread_time()
        self._deliver(self._until(began + TURN_SECONDS))
        work = thread_time() - began
        self.charge_work(work)
        if self._waiting and self._ready() and not self._next_turn:
            rest = max(work / KEY_SECONDS, 1) / self._limits.keys_per_second
            self._next_turn = self._loop.call_later(rest, self._ask_for_turn)

    def _until(self, end: float) -> Iterator[Input]:
        while self._waiting and self._ready():
            yield self._waiting.popleft()
            if self._waiting and thread_time() >= end:
                return
