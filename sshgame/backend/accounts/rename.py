"""Changing an account's name. names.py says which names are allowed."""

import msgspec

from sshgame.backend.accounts.hooks import PLAYER_RENAMED
from sshgame.backend.accounts.logins import LoginNames
from sshgame.backend.accounts.names import check_name, name_key
from sshgame.backend.accounts.player import decode_preferences, encode_preferences
from sshgame.backend.accounts.queries import players
from sshgame.backend.core.context import LOBBY_LOCK
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.visibility import sanctions
from sshgame.backend.visibility.rule import announce
from sshgame.store import Transaction


def rename_self(tx: Transaction, player_id: int, typed: str, logins: LoginNames) -> None:
    """As `rename_player`, but only the operator may give away a login's name. Raises Refusal."""
    if sanctions.given_name(tx, player_id):
        raise Refusal(
            RefusalCode.FORBIDDEN, "The operator chose your name, and only they can release it."
        )
    if sanctions.is_muted(tx, player_id):
        raise Refusal(RefusalCode.FORBIDDEN, "You cannot change your name while you are muted.")
    holder = players.by_name_key(tx, name_key(typed))
    fingerprints = [key.fingerprint for key in players.keys_of(tx, player_id)]
    if holder is None and not logins.allow(typed, fingerprints):
        raise Refusal(RefusalCode.FORBIDDEN, "That name is reserved.")
    rename_player(tx, player_id, typed, by_operator=False)


def rename_player(tx: Transaction, player_id: int, typed: str, *, by_operator: bool = True) -> str:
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
    announce(tx, player_id)
    _note_name_chosen(tx, player_id)
    for subscriber in PLAYER_RENAMED:
        subscriber(tx, player_id, by_operator)
    return name


def _note_name_chosen(tx: Transaction, player_id: int) -> None:
    if player := players.by_id(tx, player_id):
        chosen = msgspec.structs.replace(decode_preferences(player.preferences), name_chosen=True)
        players.update(tx, player_id, preferences=encode_preferences(chosen))
