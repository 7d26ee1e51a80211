"""How much one connection, player or address may have under way, or keep in memory."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.work.owner import WorkOwner
from sshgame.fair_queue import FairQueue, Owner

HALF_LIFE_SECONDS = 5.0


class Bounds(NamedTuple):
    per_connection: int
    per_player: int
    per_address: int


class JobCounts:
    def __init__(self, what: str) -> None:
        """`what` names the jobs to a player, in the plural."""
        self._what = what
        self._counts: Counter[Hashable] = Counter()

    def __len__(self) -> int:
        """The jobs under way, of all owners."""
        return self._counts["all"]

    @contextmanager
    def counting(self, owner: WorkOwner, bounds: Bounds) -> Iterator[None]:
        """Count one job while it waits or runs. Raises Refusal if it is one too many."""
        counted_under = {
            ("connection", owner.connection): (bounds.per_connection, "You have"),
            ("player", owner.player): (bounds.per_player, "You have"),
            ("address", owner.address): (bounds.per_address, "Your address has"),
        }
        for key, (most, who_has) in counted_under.items():
            if self._counts[key] >= most:
                raise Refusal(
                    RefusalCode.LIMIT,
                    f"{who_has} too many {self._what} under way. Try again in a moment.",
                )
        keys = ["all", *counted_under]
        self._counts.update(keys)
        try:
            yield
        finally:
            for counted in keys:
                self._counts[counted] -= 1
                if not self._counts[counted]:
                    del self._counts[counted]


class _Holding(NamedTuple):
    connection: int
    moves: int


class OpenMoves:
    """The moves of the matches that each address has open to watch or to step through."""

    def __init__(self) -> None:
        self._by_address: dict[Hashable, WeakKeyDictionary[object, _Holding]] = {}

    def add(self, owner: WorkOwner, holder: object, moves: int, most: int) -> None:
        """Count them for as long as `holder` exists. Raises Refusal past `most`."""
        held = self._by_address.setdefault(owner.address, WeakKeyDictionary())
        if moves + sum(holding.moves for holding in held.values()) > most:
            raise Refusal(
                RefusalCode.LIMIT,
                "Your address has too many long matches open. Close a replay, or stop watching.",
            )
        held[holder] = _Holding(owner.connection, moves)

    def forget(self, owner: WorkOwner) -> None:
        """Stop counting all that one connection holds."""
        if (held := self._by_address.get(owner.address)) is None:
            return
        for holder, holding in list(held.items()):
            if holding.connection == owner.connection:
                del held[holder]
        if not held:
            del self._by_address[owner.address]


class FairSemaphore:
    """No address holds every place, so a newcomer does not wait for another's long job."""

    def __init__(self, places: int, places_per_address: int) -> None:
        self._places = places
        self._places_per_address = places_per_address
        self._queue: FairQueue[asyncio.Future[None]] = FairQueue(HALF_LIFE_SECONDS)
        self._holders: dict[asyncio.Future[None], Owner] = {}

    @asynccontextmanager
    async def place(self, owner: Owner) -> AsyncIterator[None]:
        """Wait for a place. The time for which it is held is charged to the owner."""
        granted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queue.add(owner, granted)
        try:
            self._grant()
            await granted
            began = time.perf_counter()
            try:
                yield
            finally:
                self._queue.charge(owner, time.perf_counter() - began)
        finally:
            self._queue.discard(owner, granted)
            self._holders.pop(granted, None)
            self._grant()

    def _grant(self) -> None:
        while self._queue and len(self._holders) < self._places:
            held = Counter(owner[:1] for owner in self._holders.values())
            full = {address for address in held if held[address] >= self._places_per_address}
            waiting = self._queue.pop(passing_over=full)
            if waiting is None:
                return
            owner, granted = waiting
            if not granted.cancelled():
                self._holders[granted] = owner
                granted.set_result(None)
