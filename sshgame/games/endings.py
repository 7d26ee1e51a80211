"""The words for how a match ended, and the endings that every game has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sshgame.games.base import Reason


@dataclass(frozen=True, slots=True)
class Ending:
    defeat: str = "lost"
    """What the loser did, to follow "you" or a name: "ran out of time"."""
    no_winner: str = "A draw."
    """The whole sentence for when nobody won."""

    def describe(self, winner: int | None, names: Sequence[str], seat: int | None) -> str:
        """Return the sentence for the player in `seat`, or for a spectator (None)."""
        if winner is None:
            return self.no_winner
        loser = 1 - winner
        winner_name = "You" if winner == seat else names[winner]
        loser_name = "you" if loser == seat else names[loser]
        return f"{winner_name} won: {loser_name} {self.defeat}."


Endings = Mapping[StrEnum, Ending]

COMMON_ENDINGS: Endings = {
    Reason.RESIGNED: Ending("resigned"),
    Reason.AGREED: Ending(no_winner="A draw, by agreement."),
    Reason.TIME: Ending("ran out of time", "A draw: both ran out of time."),
    Reason.ABANDONED: Ending("left the match", "No result: the match was abandoned."),
    Reason.ABORTED: Ending(no_winner="No result: the match was aborted."),
}
"""The players and the clock decide these, outside any game's rules."""
