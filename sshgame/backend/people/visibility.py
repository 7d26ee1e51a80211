"""Who has chosen to be invisible."""

from collections.abc import Iterable

from sshgame.backend.accounts.preferences import decode_preferences
from sshgame.backend.people.queries import people
from sshgame.store import Transaction


def invisible_among(tx: Transaction, player_ids: Iterable[int | None]) -> set[int]:
    found = people.preferences_of(tx, [each for each in player_ids if each])
    return {player_id for player_id, text in found.items() if decode_preferences(text).invisible}
