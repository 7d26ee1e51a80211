"""Mutes, and the names that the operator gives. Callers hold LOBBY_LOCK.

Each is stored for the account and for every key or login that it has. So it meets a player who
deletes the account and comes back, or who takes a key to another account.
"""

import math
from typing import NamedTuple

from sshgame.backend.visibility.rule import announce
from sshgame.store.base import Transaction, placeholders
from sshgame.store.pubsub import player_topic


class Mute(NamedTuple):
    subject: str
    """A player's id, or a fingerprint."""
    label: str
    """The fingerprint or the login. Empty for an account."""
    expires_at: float | None


def _subjects(tx: Transaction, player_id: int) -> dict[str, str]:
    """Each with its label."""
    keys = tx.rows("SELECT fingerprint, algorithm FROM player_keys WHERE player_id = ?", player_id)
    labels = {key: kind if kind.startswith("login:") else key for key, kind in keys}
    return {str(player_id): "", **labels}


def _remove(tx: Transaction, table: str, player_id: int) -> bool:
    subjects = _subjects(tx, player_id)
    return bool(
        tx.run(f"DELETE FROM {table} WHERE subject IN ({placeholders(subjects)})", *subjects)
    )


def mute(tx: Transaction, player_id: int, expires_at: float | None) -> None:
    """It replaces any earlier mute."""
    _remove(tx, "mutes", player_id)
    for subject, label in _subjects(tx, player_id).items():
        tx.insert("mutes", Mute(subject, label, expires_at))
    _set_silenced(tx, player_id, True)


def unmute(tx: Transaction, player_id: int) -> None:
    _remove(tx, "mutes", player_id)
    _set_silenced(tx, player_id, False)


def _set_silenced(tx: Transaction, player_id: int, silenced: bool) -> None:
    tx.run("UPDATE players SET silenced = ? WHERE id = ?", int(silenced), player_id)
    tx.publish(player_topic(player_id))
    announce(tx)


def follow_keys(tx: Transaction, player_id: int) -> bool:
    """For an account that has gained a key: the longest mute covers all. Return if any does."""
    subjects = _subjects(tx, player_id)
    sql = f"SELECT expires_at FROM mutes WHERE subject IN ({placeholders(subjects)})"
    if ends := tx.column(sql, *subjects):
        mute(tx, player_id, max(ends, key=lambda end: end or math.inf))
    return bool(ends)


def mutes(tx: Transaction) -> list[Mute]:
    """Those of accounts, and of keys that have no account."""
    sql = "SELECT * FROM mutes WHERE subject NOT IN (SELECT fingerprint FROM player_keys)"
    return [Mute(*row) for row in tx.rows(sql)]


def unmute_key_without_account(tx: Transaction, typed: str) -> bool:
    """Return whether that fingerprint or login had a mute, and no account."""
    found = [each for each in mutes(tx) if each.label and typed in (each.subject, each.label)]
    for each in found:
        tx.run("DELETE FROM mutes WHERE subject = ?", each.subject)
    return bool(found)


def lift_expired_mutes(tx: Transaction, now: float) -> None:
    for subject in tx.column("SELECT subject FROM mutes WHERE expires_at <= ? AND label = ''", now):
        _set_silenced(tx, int(subject), False)
    tx.run("DELETE FROM mutes WHERE expires_at <= ?", now)


def hold_name(tx: Transaction, player_id: int, name: str) -> None:
    release_name(tx, player_id)
    for subject in _subjects(tx, player_id):
        tx.insert("given_names", (subject, name))


def release_name(tx: Transaction, player_id: int) -> bool:
    """Return whether the name was held."""
    return _remove(tx, "given_names", player_id)


def given_name(tx: Transaction, id_or_fingerprint: int | str) -> str | None:
    sql = "SELECT name FROM given_names WHERE subject = ?"
    name: str | None = tx.value(sql, str(id_or_fingerprint))
    return name


def leave_on_keys(tx: Transaction, player_id: int) -> None:
    """For an account that is being erased."""
    if name := given_name(tx, player_id):
        hold_name(tx, player_id, name)
    for table in ("mutes", "given_names"):
        tx.run(f"DELETE FROM {table} WHERE subject = ?", str(player_id))
