"""The running score of a match and its rematches."""

from dataclasses import dataclass

from sshgame.backend.match.ending import has_result
from sshgame.backend.match.queries.matches import SeriesRow
from sshgame.games import Outcome


@dataclass(frozen=True, slots=True)
class SeriesScore:
    wins: tuple[int, int]
    """By the seats of the present match."""
    draws: int

    @classmethod
    def of(cls, before: SeriesRow | None, outcome: Outcome | None) -> "SeriesScore":
        """Return the score so far. A match with no result counts for nothing."""
        first, second, draws, *_ = before or SeriesRow()
        if outcome and has_result(outcome):
            first += outcome.winner == 0
            second += outcome.winner == 1
            draws += outcome.winner is None
        return cls((first, second), draws)

    def for_rematch(self) -> SeriesRow:
        """The players swap seats."""
        return SeriesRow(self.wins[1], self.wins[0], self.draws)

    def describe(self, names: list[str], seat: int | None) -> str:
        """Return a sentence such as "Series: you 2, Ada 1, and 1 draw." """
        near = seat or 0
        own = names[near] if seat is None else "you"
        score = f"Series: {own} {self.wins[near]}, {names[1 - near]} {self.wins[1 - near]}"
        if not self.draws:
            return f"{score}."
        return f"{score}, and {self.draws} {'draw' if self.draws == 1 else 'draws'}."
