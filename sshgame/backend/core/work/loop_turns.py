"""Sharing the event loop itself. Time on it is measured, and charged to whoever set it off.

An address that has lately used little goes ahead at once. The others get one turn between them in
each round of the loop, so whatever they ask for, a key or a move waits for one turn at most.
"""

import asyncio
import time
import types
from collections.abc import Callable, Coroutine, Generator
from contextvars import Context
from typing import Any, TypeVar

from sshgame.backend.core.tasks import call_safely
from sshgame.fair_queue import FairQueue, Owner

T = TypeVar("T")

Steps = Generator[None, None, T]
"""A computation that yields wherever it may be broken off, and returns its result."""

SLICE_SECONDS = 0.001
LONG_TURN_SECONDS = 0.002
"""What a turn takes beyond this, the queue makes up for by standing still."""
LONGEST_REST_SECONDS = 0.1
FREE_SECONDS = 0.03
HALF_LIFE_SECONDS = 1.0


class LoopTurns:
    def __init__(self) -> None:
        self._queue: FairQueue[Callable[[], None]] = FairQueue(HALF_LIFE_SECONDS)
        self._serving = False
        self._measuring = False
        self._rest_until = 0.0

    def call(self, owner: Owner, callback: Callable[[], None]) -> None:
        """Call it in the owner's turn, which may be now. While it waits, asking again is free."""
        if self._may_go_ahead(owner):
            self._measure(owner, callback)
        else:
            self._enqueue(owner, callback)

    async def wait(self, owner: Owner) -> None:
        """Return in the owner's turn."""
        if self._may_go_ahead(owner):
            return
        turn = asyncio.Event()
        self._enqueue(owner, turn.set)
        try:
            await turn.wait()
        finally:
            self._queue.discard(owner, turn.set)

    async def compute(self, owner: Owner, steps: Steps[T]) -> T:
        """Return the result of the steps, taken a slice in each of the owner's turns."""

        async def in_slices() -> T:
            while True:
                await self.wait(owner)
                end = time.perf_counter() + SLICE_SECONDS
                try:
                    next(steps)
                    while time.perf_counter() < end:
                        next(steps)
                except StopIteration as finished:
                    result: T = finished.value
                    return result
                if self._may_go_ahead(owner):
                    await asyncio.sleep(0)

        return await self.charged(owner, in_slices())

    @types.coroutine
    def charged(self, owner: Owner, coroutine: Coroutine[Any, Any, T]) -> Generator[Any, None, T]:
        """Await the coroutine, and charge the owner for the time between its waits."""
        error: BaseException | None = None

        def resume() -> object:
            return coroutine.send(None) if error is None else coroutine.throw(error)

        while True:
            try:
                awaited = self._measure(owner, resume)
            except StopIteration as finished:
                result: T = finished.value
                return result
            finally:
                # Its traceback leads back to this frame, which would be a reference cycle.
                error = None
            try:
                yield awaited
            except BaseException as thrown:
                error = thrown

    def _may_go_ahead(self, owner: Owner) -> bool:
        return self._queue.used(owner[:1]) < FREE_SECONDS

    def _measure(self, owner: Owner, step: Callable[[], T]) -> T:
        if self._measuring:
            return step()
        self._measuring, began = True, time.perf_counter()
        try:
            return step()
        finally:
            self._measuring = False
            self.charge(owner, time.perf_counter() - began)

    def charge(self, owner: Owner, seconds: float) -> None:
        """Count time just spent on the loop. Within a turn, it is counted already."""
        if self._measuring:
            return
        overrun, now = seconds - LONG_TURN_SECONDS, time.perf_counter()
        if overrun > 0 and not self._may_go_ahead(owner):
            self._rest_until = min(max(self._rest_until, now) + overrun, now + LONGEST_REST_SECONDS)
        self._queue.charge(owner, seconds)

    def _enqueue(self, owner: Owner, callback: Callable[[], None]) -> None:
        self._queue.add(owner, callback)
        if not self._serving:
            self._serving = True
            asyncio.get_running_loop().call_soon(self._serve, context=Context())

    def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        if (rest := self._rest_until - time.perf_counter()) > 0:
            loop.call_later(rest, self._serve)
            return
        if waiting := self._queue.pop():
            owner, callback = waiting
            self._measure(owner, lambda: call_safely(callback))
        self._serving = bool(self._queue)
        if self._serving:
            loop.call_soon(self._serve)


def run_at_once(steps: Steps[T]) -> T:
    """Return the result of the steps. For where no other player is waiting."""
    while True:
        try:
            next(steps)
        except StopIteration as finished:
            result: T = finished.value
            return result
