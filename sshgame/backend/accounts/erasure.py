"""Erasing a player, at their own wish or the operator's."""

from sshgame.backend.accounts import player_data
from sshgame.backend.accounts.hooks import GIVING_UP, PLAYER_SHUT_OUT
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.core.context import LOBBY_LOCK, Context
from sshgame.backend.visibility.rule import announce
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
