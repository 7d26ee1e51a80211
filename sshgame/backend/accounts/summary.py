"""A player as others see them, in a list or in a match."""

from dataclasses import dataclass

from sshgame.backend.match.queries.matches import SeatRow
from sshgame.backend.rating.glicko import is_provisional


def labelled(name: str, *, bot: bool) -> str:
    """Return the name as every list shows it."""
    return f"{name} (bot)" if bot else name


@dataclass(frozen=True, slots=True)
class PlayerSummary:
    name: str
    player_id: int | None = None
    computer: str | None = None
    """The level, if this is one of the server's computer players."""
    bot: bool = False
    rating: int | None = None
    """Before the match. None for guests and computers."""
    provisional: bool = False
    rating_change: int | None = None
    present: bool = True

    @classmethod
    def in_seat(cls, row: SeatRow) -> "PlayerSummary":
        if row.computer:
            return cls(row.computer.capitalize(), computer=row.computer)
        return cls(
            name=row.name or "Former player",
            player_id=row.player_id,
            bot=bool(row.bot),
            rating=None if row.rating is None else round(row.rating),
            provisional=is_provisional(row.deviation),
            rating_change=None if row.rating_change is None else round(row.rating_change),
            present=row.session_id is not None,
        )

    @property
    def label(self) -> str:
        """The name, with a word that says so if no person is playing."""
        if self.computer:
            return f"{self.name} (computer)"
        return labelled(self.name, bot=self.bot)

    @property
    def rating_text(self) -> str:
        """Such as 1512, or 1500? while provisional. Empty with no rating."""
        if self.rating is None:
            return ""
        return f"{self.rating}?" if self.provisional else str(self.rating)
