"""How each player's latest matches ended, and the wait that they have earned by it."""

from typing import NamedTuple

from sshgame.store.base import Transaction


class ConductRow(NamedTuple):
    player_id: int
    latest: str = ""
    """A character for each match since the last wait, the oldest first."""
    waits: int = 0
    wait_end_time: float = 0.0


def of_player(tx: Transaction, player_id: int) -> ConductRow:
    row = tx.row("SELECT * FROM conduct WHERE player_id = ?", player_id)
    return ConductRow(*row) if row else ConductRow(player_id)


def save(tx: Transaction, row: ConductRow) -> None:
    tx.run(
        "INSERT INTO conduct VALUES (?, ?, ?, ?) ON CONFLICT (player_id) DO UPDATE SET"
        " latest = excluded.latest, waits = excluded.waits, wait_end_time = excluded.wait_end_time",
        *row,
    )
