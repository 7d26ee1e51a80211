"""The operator's codes, each of which adds one key to an account."""

from sshgame.store.base import Transaction


def save(tx: Transaction, player_id: int, code_hash: str, expires_at: float) -> None:
    remove(tx, player_id)
    tx.insert("recovery_codes", (player_id, code_hash, expires_at))


def player_with(tx: Transaction, code_hash: str, now: float) -> int | None:
    sql = "SELECT player_id FROM recovery_codes WHERE code_hash = ? AND expires_at > ?"
    found = tx.value(sql, code_hash, now)
    return None if found is None else int(found)


def expiry_of(tx: Transaction, player_id: int, now: float) -> float | None:
    sql = "SELECT expires_at FROM recovery_codes WHERE player_id = ? AND expires_at > ?"
    found = tx.value(sql, player_id, now)
    return None if found is None else float(found)


def remove(tx: Transaction, player_id: int) -> None:
    tx.run("DELETE FROM recovery_codes WHERE player_id = ?", player_id)


def remove_expired(tx: Transaction, now: float) -> None:
    tx.run("DELETE FROM recovery_codes WHERE expires_at <= ?", now)
