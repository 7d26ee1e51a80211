"""What features can hear of players and their sessions. Transactions here hold LOBBY_LOCK."""

from collections.abc import Awaitable, Callable

from sshgame.backend.accounts.visitor import Visitor
from sshgame.backend.core.context import Context, TransactionContext
from sshgame.backend.core.hooks import Hook
from sshgame.store import Transaction

ENTERING = Hook[Callable[[Transaction, Visitor, int, float], None]]()
"""A visitor is about to become this player (0 for a new one), at this time. Raise Refusal to
keep them out."""

SESSION_RELEASED = Hook[Callable[[Transaction, int, float], None]]()
"""The session with this id ends or changes its player, at this play time. Give up what it holds."""

PLAYER_CUT_OFF = Hook[Callable[[Transaction, int], None]]()
"""The player's server has stopped or died, and their session is released next."""

PLAYER_RENAMED = Hook[Callable[[Transaction, int, bool], None]]()
"""The last argument says whether the operator did it."""

PLAYER_BANNED = Hook[Callable[[Transaction, TransactionContext, int], None]]()
"""The account itself or all its keys, and not only its address."""

PLAYER_SHUT_OUT = Hook[Callable[[Transaction, int], None]]()
"""The player is under a new ban of any kind, or about to be erased. Begin no match for them."""

GIVING_UP = Hook[Callable[[Context, int], Awaitable[None]]]()
"""The player cannot be erased until their unfinished matches have ended."""

ERASING = Hook[Callable[[Transaction, int], None]]()
"""All the player's data is still there, and goes next."""


def check_may_enter(tx: Transaction, visitor: Visitor, player_id: int, wall: float) -> None:
    """Raises Refusal."""
    for check in ENTERING:
        check(tx, visitor, player_id, wall)
