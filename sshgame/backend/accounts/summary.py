"""A player as others see them, in a list or in a match."""

from dataclasses import dataclass

PROVISIONAL_DEVIATION = 110.0


def is_provisional(deviation: float | None) -> bool:
    return deviation is not None and deviation >= PROVISIONAL_DEVIATION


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
