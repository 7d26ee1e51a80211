"""Changing an account's name. players/names.py says which names are allowed."""

from sshgame.backend.core.context import LOBBY_LOCK
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.players.names import check_name, name_key
from sshgame.store import Transaction
from sshgame.store.pubsub import LOBBY
from sshgame.store.queries import match_lists, matches, players


def rename_player(tx: Transaction, player_id: int, typed: str) -> str:
    """Return the name as stored. Raises Refusal if it is not allowed, or is taken."""
    tx.lock(LOBBY_LOCK)
    player = players.by_id(tx, player_id)
    name = check_name(typed, held=player.name if player else "")
    holder = players.by_name_key(tx, name_key(name))
    if holder and holder.id != player_id:
        raise Refusal(
            RefusalCode.FORBIDDEN, f"That name is taken, or looks too much like {holder.name}."
        )
    players.update(tx, player_id, name=name, name_key=name_key(name))
    for listed in match_lists.unfinished_of(tx, player_id):
        matches.touch(tx, listed.header.id)
    tx.publish(LOBBY)
    return name
