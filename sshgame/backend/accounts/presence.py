"""The transactions by which a session gives up what it holds in the store."""

from sshgame.backend.accounts.hooks import SESSION_RELEASED
from sshgame.backend.accounts.player_data import erase_if_unused_guest
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.core.context import LOBBY_LOCK, TransactionContext
from sshgame.backend.core.hooks import CLEAN_UP
from sshgame.durations import DAY
from sshgame.store import Transaction


def release_session(tx: Transaction, session_id: int, now: float) -> None:
    """Give up the session's seeks and seats."""
    tx.lock(LOBBY_LOCK)
    for release in SESSION_RELEASED:
        release(tx, session_id, now)


def remove_session(tx: Transaction, session_id: int, now: float) -> None:
    """A guest who never played goes with their session."""
    release_session(tx, session_id, now)
    if session := sessions.by_id(tx, session_id):
        sessions.remove(tx, session_id)
        # An erased player's session is the last row to hold their key and address.
        if session.farewell and players.by_id(tx, session.player_id) is None:
            tx.scrub()
        erase_if_unused_guest(tx, session.player_id)


@CLEAN_UP.subscribe
def _forget_old_addresses(tx: Transaction, txc: TransactionContext) -> None:
    kept_seconds = txc.settings.keep_addresses_days * DAY
    players.forget_addresses(tx, txc.system_clock.wall(tx) - kept_seconds)
