"""After a run of wins or losses against the computer, the level to suggest."""

from collections.abc import Sequence
from typing import NamedTuple

from sshgame.ai import LEVELS
from sshgame.backend.match.queries import match_lists
from sshgame.backend.match.queries.matches import MatchRow, SeatRow
from sshgame.store import Transaction

RUN = 3


class LevelSuggestion(NamedTuple):
    level: str
    after_wins: bool

    @property
    def reason(self) -> str:
        """A sentence for the player."""
        run = "wins" if self.after_wins else "losses"
        return f"{RUN} {run} in a row at this level."


def suggest_level(
    tx: Transaction, header: MatchRow, seats: Sequence[SeatRow]
) -> LevelSuggestion | None:
    """Return a neighbouring level, if this match ended a run of like results at one level."""
    level = next((seat.computer for seat in seats if seat.computer), None)
    person = next((seat for seat in seats if seat.player_id), None)
    if header.winner is None or level not in LEVELS or not (person and person.player_id):
        return None
    won = header.winner == person.seat
    step = LEVELS.index(level) + (1 if won else -1)
    if not 0 <= step < len(LEVELS):
        return None
    earlier = match_lists.against_computer_before(tx, person.player_id, header, RUN - 1)
    alike = [
        match
        for match in earlier
        if match.level == level and match.winner == (match.seat if won else 1 - match.seat)
    ]
    return LevelSuggestion(LEVELS[step], won) if len(alike) == RUN - 1 else None
