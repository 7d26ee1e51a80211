"""Calling into other connections' code."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context

log = logging.getLogger(__name__)


def call_safely(callback: Callable[..., None], *arguments: object) -> None:
    """One connection's fault must not reach the player whose action it is being told of."""
    try:
        callback(*arguments)
    except Exception:
        log.exception("listener_failed")


class BatchedListeners:
    """Many listeners, told of a change a few at a time so that players never wait behind them."""

    def __init__(self, batch: int, pause: float) -> None:
        self._batch = batch
        self._pause = pause
        self._listeners: dict[Callable[[], None], None] = {}
        self._pending: dict[Callable[[], None], None] = {}
        self._timer: asyncio.TimerHandle | None = None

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
        if self._pending and not self._timer:
            self._schedule(after)

    def _schedule(self, delay: float) -> None:
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(delay, self._notify_batch, context=Context())

    def _notify_batch(self) -> None:
        self._timer = None
        if self._pending:
            self._schedule(self._pause)
        for _ in range(self._batch):
            if (listener := next(iter(self._pending), None)) is None:
                return
            del self._pending[listener]
            call_safely(listener)
