"""Running code as one app among the many of a process."""

import asyncio
import contextvars
from collections.abc import Callable, Coroutine
from typing import Any

from sshgame.tui.host.internals import (
    HostedApp,
)

# A callback holds its context, and would keep alive the app of whoever scheduled it.
_NO_CONTEXT = contextvars.Context()


class ContextApp(HostedApp):
    """An app that code outside its own tasks can call into."""

    closing = True
    """This default answers the calls that still come after the app is freed."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.closing = False
        self._event_loop = asyncio.get_running_loop()
        self._own_context: contextvars.Context | None = None
        self._jobs: set[asyncio.Task[None]] = set()

    def call(self, action: Callable[..., object], *arguments: object) -> None:
        """Run something as this app, whichever connection's task is asking.

        A widget's `app` is whichever app is running, so every call from the backend comes this way.
        """
        if not self.closing and self._own_context:
            try:
                self._own_context.copy().run(action, *arguments)
            except Exception as error:
                self.crashed(error)

    def call_in(self, seconds: float, action: Callable[[], object]) -> asyncio.TimerHandle:
        """A timer that costs a tenth of `set_timer`. Its owner must cancel it when unmounted."""
        return self._event_loop.call_later(seconds, self.call, action, context=_NO_CONTEXT)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Unlike a worker it is never cancelled, since it may be half way through a move."""
        job = asyncio.create_task(work, name="screen job")
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)

    def _after_jobs(self, action: Callable[[], None]) -> None:
        finished = asyncio.gather(*self._jobs, return_exceptions=True)
        finished.add_done_callback(lambda _: action(), context=_NO_CONTEXT)
