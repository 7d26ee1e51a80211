"""Blocking the opponent, so as never to be paired with them again."""

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.model.snapshot import Snapshot


def player_to_block(snapshot: Snapshot, seat: int) -> int:
    """Return the opponent's id. Raises Refusal for a computer or an erased player."""
    opponent_id = snapshot.seats[1 - seat].player_id
    if opponent_id is None:
        raise Refusal(RefusalCode.ILLEGAL, "Only a player can be blocked.")
    return opponent_id
