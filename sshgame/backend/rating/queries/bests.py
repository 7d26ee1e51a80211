"""Each player's personal bests."""

from typing import NamedTuple

from sshgame.store.base import Transaction


class BestRow(NamedTuple):
    player_id: int
    game: str
    kind: str
    options: str
    value: int


def of_player(tx: Transaction, player_id: int) -> list[BestRow]:
    return [BestRow(*row) for row in tx.rows("SELECT * FROM bests WHERE player_id = ?", player_id)]


def save(tx: Transaction, row: BestRow) -> None:
    tx.run(
        "INSERT INTO bests VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (player_id, game, kind, options) DO UPDATE SET value = excluded.value",
        *row,
    )
