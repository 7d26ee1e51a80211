"""A queue that serves first whoever has lately used the least."""

import time
from collections.abc import Container, Hashable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)

Owner = tuple[Hashable, ...]
"""From the widest group to the narrowest, such as an address, an account and a connection."""

FORGOTTEN_SECONDS = 1e-4


class FairQueue(Generic[T]):
    """Fair at each level: an address gains nothing by more accounts, nor they by connections.

    One owner's items keep their order. Use that was charged fades by half in each `half_life`.
    """

    def __init__(self, half_life: float) -> None:
        self._half_life = half_life
        self._items: dict[Owner, dict[T, None]] = {}
        self._members: dict[Owner, dict[Owner, None]] = {}
        """For each group, those directly in it that have anything waiting."""
        self._used: dict[Owner, float] = {}
        self._faded_at = time.monotonic()

    def __bool__(self) -> bool:
        return bool(self._items)

    def add(self, owner: Owner, item: T) -> None:
        """An item that is already waiting keeps its place."""
        self._items.setdefault(owner, {})[item] = None
        for depth in range(len(owner)):
            self._members.setdefault(owner[:depth], {})[owner[: depth + 1]] = None

    def discard(self, owner: Owner, item: T) -> None:
        if item not in self._items.get(owner, ()):
            return
        del self._items[owner][item]
        if self._items[owner]:
            return
        del self._items[owner]
        for depth in reversed(range(len(owner))):
            group = owner[:depth]
            del self._members[group][owner[: depth + 1]]
            if self._members[group]:
                return
            del self._members[group]

    def pop(self, *, passing_over: Container[Owner] = ()) -> tuple[Owner, T] | None:
        """Remove and return the next item with its owner, or None. Groups may be passed over."""
        self._fade()
        owner: Owner = ()
        while owner not in self._items:
            members = [each for each in self._members.get(owner, ()) if each not in passing_over]
            if not members:
                return None
            owner = min(members, key=lambda member: self._used.get(member, 0.0))
        item = next(iter(self._items[owner]))
        self.discard(owner, item)
        return owner, item

    def share(self, owner: Owner) -> float:
        """Return the part of the whole that one more item of this owner's would be due."""
        rivals = 1 + len(self._items.get(owner, ()))
        for depth in range(len(owner)):
            members = self._members.get(owner[:depth], {})
            rivals *= len(members) if owner[: depth + 1] in members else len(members) + 1
        return 1 / rivals

    def charge(self, owner: Owner, seconds: float) -> None:
        """Count this against the owner, and every group that it is in."""
        self._fade()
        for depth in range(1, len(owner) + 1):
            self._used[owner[:depth]] = self._used.get(owner[:depth], 0.0) + seconds

    def used(self, group: Owner) -> float:
        """Return what is left of the seconds charged to an owner or a group."""
        self._fade()
        return self._used.get(group, 0.0)

    def _fade(self) -> None:
        now = time.monotonic()
        if now - self._faded_at >= self._half_life:
            left = 0.5 ** ((now - self._faded_at) / self._half_life)
            self._faded_at = now
            self._used = {
                group: seconds * left
                for group, seconds in self._used.items()
                if seconds * left > FORGOTTEN_SECONDS
            }
