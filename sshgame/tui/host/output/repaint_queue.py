"""Frames that answer no key, from every app, sent a few at a time so that keys never wait long.

On a busy server the queue grows, and each screen's changes merge into fewer frames.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from weakref import WeakKeyDictionary

from sshgame.tui.host.context import NO_CONTEXT

SECONDS_PER_TURN = 0.003
CROWD, CROWDED_SECONDS = 10, 0.5


class RepaintQueue:
    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()
        self._due = False
        self._crowded_until = 0.0

    @property
    def crowded(self) -> bool:
        """Whether frames have lately had to queue, so that ornaments should give way."""
        return time.perf_counter() < self._crowded_until

    def add(self, paint: Callable[[], None]) -> None:
        """`paint` must not raise."""
        self._waiting.append(paint)
        if len(self._waiting) >= CROWD:
            self._crowded_until = time.perf_counter() + CROWDED_SECONDS
        if not self._due:
            self._schedule()

    def _schedule(self) -> None:
        self._due = True
        asyncio.get_running_loop().call_soon(self._take_turn, context=NO_CONTEXT)

    def _take_turn(self) -> None:
        end = time.perf_counter() + SECONDS_PER_TURN
        while self._waiting:
            self._waiting.popleft()()
            if self._waiting and time.perf_counter() > end:
                self._schedule()
                return
        self._due = False


_BY_LOOP: WeakKeyDictionary[asyncio.AbstractEventLoop, RepaintQueue] = WeakKeyDictionary()


def shared_repaint_queue() -> RepaintQueue:
    return _BY_LOOP.setdefault(asyncio.get_running_loop(), RepaintQueue())
