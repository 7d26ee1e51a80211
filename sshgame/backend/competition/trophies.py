"""The lasting mark that a place on a podium leaves on a profile."""

from collections.abc import Iterable
from typing import NamedTuple

from sshgame.backend.competition.view import name_for
from sshgame.backend.visibility.rule import Viewer
from sshgame.store import Transaction
from sshgame.words import ordinal

TROPHIES_SHOWN = 10


class Trophy(NamedTuple):
    player_id: int
    code: str
    organiser_id: int | None
    name: str
    """The competition's. It is its organiser's text, and never markup."""
    format: str
    game: str
    place: int
    entrants: int
    won_at: float

    def __str__(self) -> str:
        return f"{ordinal(self.place)} of {self.entrants} in {self.name}"


def replace_trophies(tx: Transaction, code: str, trophies: Iterable[Trophy]) -> None:
    tx.run("DELETE FROM trophies WHERE code = ?", code)
    for trophy in trophies:
        tx.insert("trophies", trophy)


def all_trophies(tx: Transaction, player_id: int) -> list[Trophy]:
    """Return the best places first, and of those the latest."""
    sql = "SELECT * FROM trophies WHERE player_id = ? ORDER BY place, won_at DESC"
    return [Trophy(*row) for row in tx.rows(sql, player_id)]


def read_trophies(tx: Transaction, player_id: int, viewer: Viewer) -> tuple[Trophy, ...]:
    """Return those for a profile."""
    return tuple(
        each._replace(name=name_for(viewer, each.organiser_id, each.name, each.format))
        for each in all_trophies(tx, player_id)[:TROPHIES_SHOWN]
    )
