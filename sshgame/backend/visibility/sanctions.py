"""Mutes, and the names that the operator gives. Callers hold LOBBY_LOCK.

Each is stored for the account and for every key or login that it has. So it meets a player who
deletes the account and comes back, or who takes a key to another account.

Anyone can come back as a guest, so a mute or a ban also mutes the player's addresses, for a day.
That meets the new guests from there, who have no row of their own.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from sshgame.addresses import address_group
from sshgame.backend.visibility.rule import announce
from sshgame.durations import DAY
from sshgame.store.base import Transaction, placeholders
from sshgame.store.pubsub import player_topic

ADDRESS_MUTE_SECONDS = DAY


class Mute(NamedTuple):
    subject: str
    """A player's id, a fingerprint, or an address."""
    label: str
    """How the operator reads a key, a login or an address. Empty for a player."""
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
    unmute_addresses(tx, player_id)


def is_muted(tx: Transaction, id_or_fingerprint: int | str) -> bool:
    return bool(tx.row("SELECT 1 FROM mutes WHERE subject = ?", str(id_or_fingerprint)))


def mute_addresses(
    tx: Transaction, player_id: int, now: float, expires_at: float | None, exempt: Iterable[str]
) -> None:
    end = min(now + ADDRESS_MUTE_SECONDS, expires_at or math.inf)
    for group in _groups(_addresses(tx, player_id), exempt):
        tx.run("DELETE FROM mutes WHERE subject = ? AND expires_at < ?", group, end)
        if not is_muted(tx, group):
            tx.insert("mutes", Mute(group, f"guests from {group}", end))


def unmute_addresses(tx: Transaction, player_id: int) -> None:
    for group in _groups(_addresses(tx, player_id)):
        tx.run("DELETE FROM mutes WHERE subject = ?", group)
    _free_guests(tx)


def guests_are_muted(tx: Transaction, addresses: Iterable[str]) -> bool:
    return any(is_muted(tx, group) for group in _groups(addresses))


def _addresses(tx: Transaction, player_id: int) -> list[str]:
    return tx.column(
        "SELECT address FROM sessions WHERE player_id = ?"
        " UNION SELECT address FROM players WHERE id = ? AND address IS NOT NULL",
        player_id,
        player_id,
    )


def _groups(addresses: Iterable[str], exempt: Iterable[str] = ()) -> set[str]:
    return {group for each in addresses if (group := address_group(each, exempt))}


def _free_guests(tx: Transaction) -> None:
    """Give chat back to those whose address is no longer muted."""
    guests = tx.column("SELECT id FROM players WHERE silenced = 1 AND guest = 1")
    for guest_id in guests:
        if not (is_muted(tx, guest_id) or guests_are_muted(tx, _addresses(tx, guest_id))):
            # They have said nothing, so nobody else needs to read again.
            tx.run("UPDATE players SET silenced = 0 WHERE id = ?", guest_id)
            tx.publish(player_topic(guest_id))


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
    """Those of players, of addresses, and of keys that have no account."""
    sql = "SELECT * FROM mutes WHERE NOT EXISTS"
    return tx.select(Mute, f"{sql} (SELECT 1 FROM player_keys WHERE fingerprint = subject)")


def unmute_without_player(tx: Transaction, typed: str) -> bool:
    """Return whether it was a muted address, or a muted key or login with no account."""
    meant = {typed, *_groups([typed])}
    found = [each for each in mutes(tx) if each.label and meant & {each.subject, each.label}]
    for each in found:
        tx.run("DELETE FROM mutes WHERE subject = ?", each.subject)
    _free_guests(tx)
    return bool(found)


def lift_expired_mutes(tx: Transaction, now: float) -> None:
    for subject in tx.column("SELECT subject FROM mutes WHERE expires_at <= ? AND label = ''", now):
        _set_silenced(tx, int(subject), False)
    tx.run("DELETE FROM mutes WHERE expires_at <= ?", now)
    _free_guests(tx)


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
