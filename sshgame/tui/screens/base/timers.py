"""A screen's timers. Each of Textual's is a task, and a match sets several at each shot."""

import asyncio
from collections.abc import Callable

from sshgame.tui.host import ClientApp


class Timers:
    def __init__(self, client: ClientApp) -> None:
        self._client = client
        self._running: dict[str, asyncio.TimerHandle] = {}

    def set(self, name: str, seconds: float, action: Callable[[], object]) -> None:
        """Call `action` once. Setting a name again moves its time."""
        if name in self._running:
            self._running[name].cancel()
        self._running[name] = self._client.settler.call_in(seconds, action)

    def cancel_all(self) -> None:
        for timer in self._running.values():
            timer.cancel()
        self._running.clear()
