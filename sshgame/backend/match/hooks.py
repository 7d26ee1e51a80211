"""What features can hear of matches.

Each is called inside the transaction that stores the change, and so exactly once, on whichever
server stores it.
"""

from collections.abc import Callable

from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.hooks import Hook
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries.matches import SeatRow
from sshgame.games import Outcome
from sshgame.store import Transaction

NEW_SEAT = Hook[Callable[[Transaction, TransactionContext, str, SeatRow], SeatRow]]()
"""A match of this game is about to be stored. Returns the seat, with anything added to it."""

MATCH_BEGAN = Hook[Callable[[Transaction, TransactionContext, Snapshot], None]]()

MATCH_ENDED = Hook[
    Callable[[Transaction, TransactionContext, Snapshot, Outcome], Snapshot | None]
]()
"""A subscriber that changes the seats returns the changed match, which is stored after the last."""

REMATCH_OFFER_CLOSED = Hook[Callable[[Transaction, int, str], None]]()
"""This player's standing offer of a rematch of this match was taken up or taken back."""
