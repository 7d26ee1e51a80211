"""A player's saved set-ups, and those that they have lately played."""

from typing import NamedTuple

from sshgame.store.base import Transaction

MATCHES_SEARCHED = 200
"""Only this many of a player's finished matches are looked at, however long their history."""


class SetupRow(NamedTuple):
    player_id: int
    game: str
    name_key: str
    name: str
    setup: str


def of_player(tx: Transaction, player_id: int, game: str | None = None) -> list[SetupRow]:
    """Return those for one game or for all, by game and name."""
    rows = [
        SetupRow(*row) for row in tx.rows("SELECT * FROM setups WHERE player_id = ?", player_id)
    ]
    return sorted(row for row in rows if game in (None, row.game))


def save(tx: Transaction, row: SetupRow) -> None:
    tx.save("setups", row, "player_id", "game", "name_key")


def remove(tx: Transaction, player_id: int, game: str, name_key: str) -> bool:
    """Return whether there was one."""
    sql = "DELETE FROM setups WHERE player_id = ? AND game = ? AND name_key = ?"
    return bool(tx.run(sql, player_id, game, name_key))


def lately_played(tx: Transaction, player_id: int, game: str, limit: int) -> list[str]:
    """Return the player's set-ups in their latest matches, finished or not, the latest first."""
    found = tx.column(
        "SELECT (SELECT a.text FROM actions a WHERE a.match_id = m.id AND a.seat = own.seat"
        "  AND a.text LIKE ? ORDER BY a.seq LIMIT 1)"
        " FROM (SELECT match_id, seat FROM seats WHERE player_id = ? AND ended_at IS NULL"
        "  UNION ALL SELECT * FROM (SELECT match_id, seat FROM seats"
        "   WHERE player_id = ? AND ended_at IS NOT NULL ORDER BY ended_at DESC LIMIT ?) ended) own"
        " JOIN matches m ON m.id = own.match_id"
        " WHERE m.game = ? ORDER BY m.began_at DESC, m.id LIMIT ?",
        "place %",
        player_id,
        player_id,
        MATCHES_SEARCHED,
        game,
        limit,
    )
    return [setup for setup in found if setup]
