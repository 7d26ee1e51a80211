"""Bans on keys, accounts and networks."""

from typing import NamedTuple

from sshgame.backend.visibility.rule import announce
from sshgame.store.base import Transaction

KEY, ACCOUNT, NETWORK = "key", "account", "network"


class BanRow(NamedTuple):
    kind: str
    subject: str
    """A fingerprint, a player's id, or a network such as 192.0.2.7/32."""
    reason: str
    expires_at: float | None
    login: str | None = None
    """Such as "login:ada", if the key stands for a user of the machine."""


def relevant(tx: Transaction, fingerprint: str, player_id: int, now: float) -> list[BanRow]:
    """The bans in force on this key or account, and on any network."""
    return tx.select(
        BanRow,
        "SELECT * FROM bans WHERE (expires_at IS NULL OR expires_at > ?)"
        " AND (kind = ? OR (kind = ? AND subject = ?) OR (kind = ? AND subject = ?))",
        now,
        NETWORK,
        KEY,
        fingerprint,
        ACCOUNT,
        str(player_id),
    )


def in_force(tx: Transaction, now: float) -> list[BanRow]:
    sql = "SELECT * FROM bans WHERE expires_at IS NULL OR expires_at > ? ORDER BY kind, subject"
    return tx.select(BanRow, sql, now)


def add(tx: Transaction, ban: BanRow) -> None:
    tx.save("bans", ban, "kind", "subject")
    announce(tx)


def remove(tx: Transaction, kind: str, subject: str) -> bool:
    if removed := tx.run("DELETE FROM bans WHERE kind = ? AND subject = ?", kind, subject):
        announce(tx)
    return bool(removed)


def remove_expired(tx: Transaction, now: float) -> None:
    if tx.run("DELETE FROM bans WHERE expires_at <= ?", now):
        announce(tx)
