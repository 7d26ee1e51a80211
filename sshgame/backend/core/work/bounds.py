"""How much one connection, player or address may have under way, or keep in memory."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.work.owner import WorkOwner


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
