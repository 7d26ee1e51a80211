"""The lasting mark that a place on a podium leaves on a profile."""

from dataclasses import dataclass

from sshgame.backend.competition.queries import trophies
from sshgame.store import Transaction

TROPHIES_SHOWN = 10


def ordinal(place: int) -> str:
    """Return 1st, 2nd, 11th and so on."""
    if place % 100 in (11, 12, 13):
        return f"{place}th"
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th') }"


@dataclass(frozen=True, slots=True)
class Trophy:
    name: str
    """The competition's. It is its organiser's text, and never markup."""
    format: str
    game: str
    place: int
    entrants: int
    won_at: float

    def __str__(self) -> str:
        return f"{ordinal(self.place)} of {self.entrants} in {self.name}"


def read_trophies(
    tx: Transaction, player_id: int, limit: int = TROPHIES_SHOWN
) -> tuple[Trophy, ...]:
    """Return the best places first, and of those the latest."""
    return tuple(
        Trophy(row.name, row.format, row.game, row.place, row.entrants, row.won_at)
        for row in trophies.of_player(tx, player_id, limit)
    )
