"""How a feature hears of what happens, without being imported by the code that makes it happen.

    @CLEAN_UP.subscribe
    def remove_old_notes(tx: Transaction, txc: TransactionContext) -> None: ...

Every module of the backend is imported when a `Backend` is made, so a subscriber may stand anywhere
in its feature's folder. The hooks of a server are here. Those of players are in accounts/hooks.py,
and those of matches in match/hooks.py.
"""

import importlib
import pkgutil
from collections.abc import Awaitable, Callable, Iterator
from functools import cache
from typing import Generic, TypeVar

from sshgame.backend.core.context import Context, TransactionContext
from sshgame.store import Transaction

Subscriber = TypeVar("Subscriber", bound=Callable[..., object])


class Hook(Generic[Subscriber]):
    """Whoever owns the hook loops over it, and calls each subscriber.

    They come in the order of their modules' names, and within a module as they are written.
    """

    def __init__(self) -> None:
        self._subscribers: list[Subscriber] = []
        self._early: list[Subscriber] = []

    def subscribe(self, subscriber: Subscriber) -> Subscriber:
        self._subscribers.append(subscriber)
        self._subscribers.sort(key=lambda each: (each not in self._early, each.__module__))
        return subscriber

    def subscribe_early(self, subscriber: Subscriber) -> Subscriber:
        """As `subscribe`, for one that must come before the ordinary subscribers."""
        self._early.append(subscriber)
        return self.subscribe(subscriber)

    def __iter__(self) -> Iterator[Subscriber]:
        return iter(self._subscribers)


@cache
def import_all(package: str) -> None:
    """Import every module under a package, so that all that registers itself has done so."""
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        importlib.import_module(module.name)


SERVER_STARTED = Hook[Callable[[Context], object]]()

TICK = Hook[Callable[[Context], Awaitable[None]]]()
"""With each heartbeat. Slow work goes to `context.tasks`. A Refusal ends the tick."""

CLEAN_UP = Hook[Callable[[Transaction, TransactionContext], bool | None]]()
"""Delete what has expired: every ten minutes, under LOBBY_LOCK.

A subscriber that has left some for later returns True, and all are called again at the next tick.
"""

SERVER_STOPPING = Hook[Callable[[Context], Awaitable[None]]]()
"""Store what is held only in memory. The sessions have ended."""
