"""One session's access to its player's notices."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from sshgame.backend.core.context import TransactionContext
from sshgame.backend.notices.notice import Notice
from sshgame.store import Transaction
from sshgame.store.queries import notices

T = TypeVar("T")


class Recipient(Protocol):
    @property
    def player_id(self) -> int: ...

    @property
    def notices(self) -> tuple[Notice, ...]: ...

    async def transact(self, work: Callable[[Transaction, TransactionContext], T]) -> T: ...


class Inbox:
    """New notices come as the event NoticesArrived. A change that is not saved raises Refusal."""

    def __init__(self, recipient: Recipient) -> None:
        self._recipient = recipient

    @property
    def all(self) -> tuple[Notice, ...]:
        """The oldest first."""
        return self._recipient.notices

    @property
    def unseen(self) -> tuple[Notice, ...]:
        """Those that wait only to be seen. The session's matches and challenges show the rest."""
        return tuple(notice for notice in self.all if not notice.standing)

    async def mark_seen(self, seen: Iterable[Notice]) -> None:
        """Remove them, for all the player's connections. A standing one stays."""
        waiting = {notice.id for notice in self.unseen}
        if ids := waiting.intersection(notice.id for notice in seen):
            player_id = self._recipient.player_id
            await self._recipient.transact(lambda tx, _: notices.remove_by_id(tx, player_id, ids))
