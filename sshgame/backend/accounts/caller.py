"""What a feature may know of the connection on whose behalf it acts."""

import asyncio
from collections.abc import Callable
from typing import Protocol, TypeVar

from sshgame.backend.accounts.lag import LagMeter
from sshgame.backend.accounts.player import Player
from sshgame.backend.accounts.visitor import Visitor
from sshgame.backend.core.context import Context, TransactionContext
from sshgame.backend.core.work.work import Work
from sshgame.backend.visibility.rule import Viewer
from sshgame.store import Transaction

T = TypeVar("T")


class Caller(Protocol):
    """session/record.py implements it."""

    context: Context
    id: int
    """The session's."""
    visitor: Visitor
    resume_code: str | None
    has_entry: bool
    """They have entered something that a restart keeps, so a guest needs their code."""
    end_reason: str | None
    work: Work
    """All that is slow goes through this."""
    lag: LagMeter
    lock: asyncio.Lock
    """Held while the session's state is read or its seats change, so that they stay in order."""

    @property
    def player(self) -> Player: ...

    @property
    def bot(self) -> bool: ...

    @property
    def viewer(self) -> Viewer:
        """Whom this player may see and hear."""

    @property
    def seated_in(self) -> tuple[str, ...]:
        """The matches in which the store has given this session a seat."""

    async def transact(self, work: Callable[[Transaction, TransactionContext], T]) -> T:
        """Return the result of `work`, run under LOBBY_LOCK. The caller is then up to date.

        Raises Refusal if the session has been dismissed, or whatever the work raises.
        """

    async def reload(self) -> None:
        """Read the session's state from the store. Hold `lock`. Raises CannotSave."""
