"""The transactions by which a session gives up what it holds in the store."""

from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.core.context import LOBBY_LOCK
from sshgame.backend.lobby import queries as seeks
from sshgame.backend.match.queries import matches
from sshgame.backend.match.seating import vacate_seat
from sshgame.store import Transaction


def release_seeks_and_seats(tx: Transaction, session_id: int, now: float) -> None:
    """A lasting seek stays, with no session."""
    tx.lock(LOBBY_LOCK)
    for seek in seeks.of_session(tx, session_id):
        if seek.lasting:
            seeks.detach(tx, seek)
        else:
            seeks.remove(tx, seek)
    for match_id in matches.held_by(tx, session_id):
        vacate_seat(tx, match_id, session_id, now)


def remove_session(tx: Transaction, session_id: int, now: float) -> None:
    """A guest who never played goes with their session."""
    release_seeks_and_seats(tx, session_id, now)
    if session := sessions.by_id(tx, session_id):
        sessions.remove(tx, session_id)
        # It may have been their last session on a server that is draining.
        seeks.reconsider(tx, session.player_id)
        # An erased player's session is the last row to hold their key and address.
        if session.farewell and players.by_id(tx, session.player_id) is None:
            tx.scrub()
        players.remove_if_unused_guest(tx, session.player_id)
