"""Finding the player whom another means by a name."""

import re

from sshgame.backend.accounts.names import name_key
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.people.queries import people
from sshgame.store import Transaction


def player_named(tx: Transaction, typed: str) -> PlayerRow:
    """Return an account, or a guest who is here or has talked in the lobby. Raises Refusal."""
    if guest := re.fullmatch(r"@?guest[-_ ]*([0-9]{1,9})", typed.strip().lower()):
        guest_id = people.guest_in_lobby(tx, f"Guest {guest[1]}")
        player = players.by_id(tx, guest_id) if guest_id else None
    else:
        player = players.by_name_key(tx, name_key(typed))
    if player is None:
        raise Refusal(RefusalCode.NOT_FOUND, "No account has that name, and no guest in the lobby.")
    return player
