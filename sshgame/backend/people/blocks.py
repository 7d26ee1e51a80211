"""Blocking a player, from a match or by name."""

from sshgame.backend.accounts.queries import players
from sshgame.backend.lobby import queries as seeks
from sshgame.backend.notices import queries as notices
from sshgame.backend.people.queries import contacts
from sshgame.store import Transaction


def block_player(tx: Transaction, player_id: int, other_id: int) -> None:
    """Also withdraw what the two had offered each other. The caller holds LOBBY_LOCK."""
    players.set_blocked(tx, player_id, other_id, True)
    contacts.set_followed(tx, player_id, other_id, False)
    for seek in seeks.involving(tx, player_id):
        if other_id in (seek.player_id, seek.target_id):
            seeks.remove(tx, seek)
    notices.remove_from(tx, player_id, other_id, [notices.MENTION, notices.REMATCH])
