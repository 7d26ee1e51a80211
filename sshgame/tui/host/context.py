"""Running code as one app. A widget's `app` is whichever app is running at the moment."""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import Context, copy_context
from typing import Any

NO_CONTEXT = Context()
"""A callback holds its context, and would keep alive the app of whoever scheduled it."""


class AppContext:
    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self.on_error = on_error
        self.closing = False
        self._context: Context | None = None

    def capture(self) -> None:
        """Call it from the app's own task. Until then, and once it is closing, nothing is run."""
        self._context = copy_context()

    @property
    def running(self) -> bool:
        return self._context is not None and not self.closing

    def run(self, action: Callable[..., object], *arguments: object) -> None:
        if self._context and not self.closing:
            try:
                self._context.copy().run(action, *arguments)
            except Exception as error:
                self.on_error(error)

    def create_task(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        assert self._context
        return asyncio.create_task(work, context=self._context.copy())

    def close(self, last_action: Callable[[], None]) -> None:
        if self.running:
            asyncio.get_running_loop().call_soon(last_action, context=self._context)
        self.closing = True
