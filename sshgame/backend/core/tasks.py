"""Work in the background, and calling into other connections' code."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from typing import Any

from sshgame.backend.core.errors import Refusal
from sshgame.backend.core.play_time import SystemClock

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """A refusal is dropped: such work is repeated when the store is back, or is moot."""
        # An empty context keeps no connection alive.
        task = asyncio.create_task(work, context=Context())
        self._running.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refusal):
            log.error("task_failed", exc_info=error)

    async def settle(self) -> None:
        """Wait until nothing is left to do, including notifications that are on their way."""
        await asyncio.sleep(0)
        while self._running:
            await asyncio.wait(self._running)
            await asyncio.sleep(0)

    async def cancel(self) -> None:
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)


class Refresher:
    """Runs a refresh in the background: once more, however often it is asked meanwhile."""

    def __init__(self, tasks: Tasks, refresh: Callable[[], Awaitable[None]]) -> None:
        self._tasks = tasks
        self._refresh = refresh
        self._wanted = self._busy = False

    def request(self, _version: int = 0) -> None:
        self._wanted = True
        if not self._busy:
            self._busy = True
            self._tasks.spawn(self._run())

    async def _run(self) -> None:
        try:
            while self._wanted:
                self._wanted = False
                with suppress(Refusal):
                    await self._refresh()
        finally:
            self._busy = False


def call_safely(callback: Callable[..., None], *arguments: object) -> None:
    """One connection's fault must not reach the player whose action it is being told of."""
    try:
        callback(*arguments)
    except Exception:
        log.exception("listener_failed")


class BatchedListeners:
    """Many listeners, told of a change a few at a time so that players never wait behind them."""

    def __init__(self, tasks: Tasks, clock: SystemClock, batch: int, pause: float) -> None:
        self._tasks = tasks
        self._clock = clock
        self._batch = batch
        self._pause = pause
        self._listeners: dict[Callable[[], None], None] = {}
        self._pending: dict[Callable[[], None], None] = {}
        self._busy = False

    def __len__(self) -> int:
        return len(self._listeners)

    def add(self, listener: Callable[[], None]) -> None:
        self._listeners[listener] = None

    def remove(self, listener: Callable[[], None]) -> None:
        self._listeners.pop(listener, None)
        self._pending.pop(listener, None)

    def notify(self, *, after: float = 0) -> None:
        # Those still waiting to hear of an earlier change keep their place at the front.
        self._pending.update(self._listeners)
        if self._pending and not self._busy:
            self._busy = True
            self._tasks.spawn(self._notify_all(after))

    async def _notify_all(self, after: float) -> None:
        try:
            await self._clock.pause(after)
            while self._pending:
                self._notify_batch()
                await self._clock.pause(self._pause)
        finally:
            self._busy = False

    def _notify_batch(self) -> None:
        for _ in range(self._batch):
            if (listener := next(iter(self._pending), None)) is None:
                return
            del self._pending[listener]
            call_safely(listener)
