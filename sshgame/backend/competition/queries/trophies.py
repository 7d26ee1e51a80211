"""The places on podiums that a profile shows."""

from typing import NamedTuple

from sshgame.store.base import Transaction


class TrophyRow(NamedTuple):
    player_id: int
    code: str
    organiser_id: int | None
    name: str
    format: str
    game: str
    place: int
    entrants: int
    won_at: float


def add(tx: Transaction, trophy: TrophyRow) -> None:
    tx.insert("trophies", trophy)


def of_player(tx: Transaction, player_id: int, limit: int) -> list[TrophyRow]:
    """The best places first, and of those the latest."""
    sql = "SELECT * FROM trophies WHERE player_id = ? ORDER BY place, won_at DESC LIMIT ?"
    return [TrophyRow(*row) for row in tx.rows(sql, player_id, limit)]
