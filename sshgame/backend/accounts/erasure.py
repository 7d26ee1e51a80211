"""What goes from the store when a session ends, or a player is erased."""

from sshgame.backend.accounts import player_data
from sshgame.backend.accounts.hooks import GIVING_UP, PLAYER_SHUT_OUT, SESSION_RELEASED
from sshgame.backend.accounts.player_data import erase_if_unused_guest
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.core.context import LOBBY_LOCK, Context, TransactionContext
from sshgame.backend.core.hooks import CLEAN_UP
from sshgame.backend.visibility.rule import announce
from sshgame.durations import DAY
from sshgame.store import Transaction


async def erase_player(context: Context, player_id: int, farewell: str) -> None:
    """Give up the player's unfinished matches, then erase them. Raises CannotSave."""

    def erase_if_idle(tx: Transaction) -> bool:
        tx.lock(LOBBY_LOCK)
        # Or each resignation would make room for a competition's next match.
        for withdraw in PLAYER_SHUT_OUT:
            withdraw(tx, player_id)
        if players.has_unfinished_match(tx, player_id):
            return False
        erase_idle_player(tx, player_id, farewell)
        return True

    while not await context.database.write(erase_if_idle):
        for give_up in GIVING_UP:
            await give_up(context, player_id)


def erase_idle_player(tx: Transaction, player_id: int, farewell: str) -> None:
    """Erase all that is known of a player with no unfinished match, and end their sessions."""
    tx.lock(LOBBY_LOCK)
    for session in sessions.of_player(tx, player_id):
        sessions.dismiss(tx, session, farewell)
    player_data.erase(tx, player_id)
    announce(tx, player_id)
    tx.scrub()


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
    before = txc.system_clock.wall(tx) - txc.settings.keep_addresses_days * DAY
    tx.run("UPDATE players SET address = NULL WHERE address IS NOT NULL AND seen_at < ?", before)
