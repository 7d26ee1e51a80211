"""Players and their keys."""

from typing import NamedTuple

from sshgame.store.base import Transaction
from sshgame.store.pubsub import PLAYERS, player_topic


class PlayerRow(NamedTuple):
    id: int
    name: str
    name_key: str | None
    guest: int
    preferences: str
    silenced: int
    code_hash: str | None
    """Of a guest's resume code, or of an account's link code."""
    code_expires_at: float | None
    created_at: float
    seen_at: float
    address: str | None


class KeyRow(NamedTuple):
    fingerprint: str
    player_id: int
    algorithm: str
    added_at: float


def by_id(tx: Transaction, player_id: int) -> PlayerRow | None:
    return tx.first(PlayerRow, "SELECT * FROM players WHERE id = ?", player_id)


def by_name_key(tx: Transaction, name_key: str) -> PlayerRow | None:
    return tx.first(PlayerRow, "SELECT * FROM players WHERE name_key = ?", name_key)


def by_code(tx: Transaction, code_hash: str) -> PlayerRow | None:
    return tx.first(PlayerRow, "SELECT * FROM players WHERE code_hash = ?", code_hash)


def by_key(tx: Transaction, fingerprint: str) -> PlayerRow | None:
    owner = "SELECT player_id FROM player_keys WHERE fingerprint = ?"
    return tx.first(PlayerRow, f"SELECT * FROM players WHERE id = ({owner})", fingerprint)


def add(tx: Transaction, player: PlayerRow) -> None:
    tx.insert("players", player)


def update(tx: Transaction, player_id: int, **columns: object) -> None:
    tx.update("players", columns, id=player_id)
    tx.publish(PLAYERS)
    tx.publish(player_topic(player_id))


def remove(tx: Transaction, player_id: int) -> None:
    tx.run("DELETE FROM players WHERE id = ?", player_id)
    tx.publish(player_topic(player_id))


def has_unfinished_match(tx: Transaction, player_id: int) -> bool:
    return bool(tx.row("SELECT 1 FROM seats WHERE player_id = ? AND ended_at IS NULL", player_id))


def count_played(tx: Transaction, player_id: int) -> int:
    sql = "SELECT SUM(wins + draws + losses) FROM records WHERE player_id = ?"
    return int(tx.value(sql, player_id) or 0)


def keys_of(tx: Transaction, player_id: int) -> list[KeyRow]:
    sql = "SELECT * FROM player_keys WHERE player_id = ? ORDER BY added_at"
    return tx.select(KeyRow, sql, player_id)


def add_key(tx: Transaction, key: KeyRow) -> None:
    tx.insert("player_keys", key)


def remove_key(tx: Transaction, fingerprint: str) -> None:
    tx.run("DELETE FROM player_keys WHERE fingerprint = ?", fingerprint)
