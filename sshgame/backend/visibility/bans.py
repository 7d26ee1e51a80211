"""Bans on keys, accounts and networks."""

from typing import NamedTuple

from sshgame.store.base import Transaction

KEY, ACCOUNT, NETWORK = "key", "account", "network"


class BanRow(NamedTuple):
    kind: str
    subject: str
    """A fingerprint, a player's id, or a network such as 192.0.2.7/32."""
    reason: str
    expires_at: float | None


def relevant(tx: Transaction, fingerprint: str, player_id: int, now: float) -> list[BanRow]:
    """The bans in force on this key or account, and on any network."""
    rows = tx.rows(
        "SELECT * FROM bans WHERE (expires_at IS NULL OR expires_at > ?)"
        " AND (kind = ? OR (kind = ? AND subject = ?) OR (kind = ? AND subject = ?))",
        now,
        NETWORK,
        KEY,
        fingerprint,
        ACCOUNT,
        str(player_id),
    )
    return [BanRow(*row) for row in rows]


def remove_expired(tx: Transaction, now: float) -> None:
    tx.run("DELETE FROM bans WHERE expires_at <= ?", now)


def is_on_account(tx: Transaction, player_id: int, now: float) -> bool:
    return any(ban.kind == ACCOUNT for ban in relevant(tx, "", player_id, now))


def not_banned(player_id_column: str) -> str:
    """Return a condition in SQL. Its one parameter is the time."""
    return (
        "NOT EXISTS (SELECT 1 FROM bans WHERE bans.kind = 'account'"
        f" AND bans.subject = CAST({player_id_column} AS TEXT)"
        " AND (bans.expires_at IS NULL OR bans.expires_at > ?))"
    )
