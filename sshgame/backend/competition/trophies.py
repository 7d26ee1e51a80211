"""The lasting mark that a place on a podium leaves on a profile."""

from collections.abc import Iterable
from typing import NamedTuple

from sshgame.backend.competition.queries import entrants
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
    private: int

    def __str__(self) -> str:
        return f"{ordinal(self.place)} of {self.entrants} in {self.name}"


def replace_trophies(tx: Transaction, code: str, trophies: Iterable[Trophy]) -> None:
    tx.run("DELETE FROM trophies WHERE code = ?", code)
    for trophy in trophies:
        tx.insert("trophies", trophy)


def all_trophies(tx: Transaction, player_id: int) -> list[Trophy]:
    """Return the best places first, and of those the latest."""
    sql = "SELECT * FROM trophies WHERE player_id = ? ORDER BY place, won_at DESC"
    return tx.select(Trophy, sql, player_id)


def read_trophies(tx: Transaction, player_id: int, viewer: Viewer) -> tuple[Trophy, ...]:
    """Return those for a profile. A private one's name is only for those who took part."""
    shown = []
    for trophy in all_trophies(tx, player_id)[:TROPHIES_SHOWN]:
        name = name_for(viewer, trophy.organiser_id, trophy.name, trophy.format)
        if trophy.private and not _took_part(tx, trophy, viewer.player_id):
            name = f"a private {trophy.format}"
        shown.append(trophy._replace(name=name))
    return tuple(shown)


def _took_part(tx: Transaction, trophy: Trophy, player_id: int | None) -> bool:
    return player_id is not None and (
        player_id in (trophy.player_id, trophy.organiser_id)
        or entrants.of_player(tx, trophy.code, player_id) is not None
    )
