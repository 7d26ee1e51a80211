"""Whom a seat can report. moderation/reports.py stores the report."""

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.queries.matches import SeatRow


def player_to_report(opponent: SeatRow) -> int:
    """Return the opponent's id. Raises Refusal for a computer or an erased player."""
    if opponent.player_id is None:
        raise Refusal(RefusalCode.ILLEGAL, "Only a player can be reported.")
    return opponent.player_id
