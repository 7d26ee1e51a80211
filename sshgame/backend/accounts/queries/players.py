"""Players, their keys and whom they block."""

from typing import NamedTuple

from sshgame.backend.competition.queries import departures
from sshgame.backend.notices import queries as notices
from sshgame.backend.people.queries import contacts
from sshgame.backend.puzzle import queries as puzzles
from sshgame.backend.talk import queries as talk
from sshgame.store.base import Transaction
from sshgame.store.pubsub import PAIRING, PLAYERS, player_topic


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


def _find(tx: Transaction, condition: str, *parameters: object) -> PlayerRow | None:
    row = tx.row(f"SELECT * FROM players WHERE {condition}", *parameters)
    return PlayerRow(*row) if row else None


def by_id(tx: Transaction, player_id: int) -> PlayerRow | None:
    return _find(tx, "id = ?", player_id)


def by_name_key(tx: Transaction, name_key: str) -> PlayerRow | None:
    return _find(tx, "name_key = ?", name_key)


def by_code(tx: Transaction, code_hash: str) -> PlayerRow | None:
    return _find(tx, "code_hash = ?", code_hash)


def by_key(tx: Transaction, fingerprint: str) -> PlayerRow | None:
    return _find(tx, "id = (SELECT player_id FROM player_keys WHERE fingerprint = ?)", fingerprint)


def add(tx: Transaction, player: PlayerRow) -> None:
    tx.insert("players", player)


def update(tx: Transaction, player_id: int, **columns: object) -> None:
    assignments = ", ".join(f"{column} = ?" for column in columns)
    tx.run(f"UPDATE players SET {assignments} WHERE id = ?", *columns.values(), player_id)
    tx.publish(PLAYERS)
    tx.publish(player_topic(player_id))


def note_visit(tx: Transaction, player_id: int, at: float, address: str | None) -> None:
    tx.run("UPDATE players SET seen_at = ?, address = ? WHERE id = ?", at, address, player_id)


def forget_addresses(tx: Transaction, before: float) -> None:
    tx.run("UPDATE players SET address = NULL WHERE address IS NOT NULL AND seen_at < ?", before)


def remove(tx: Transaction, player_id: int) -> None:
    """Erase everything about a player. Their matches stay, for their opponents, with no name."""
    tx.run(
        "UPDATE chat SET text = '' WHERE (match_id, seat) IN"
        " (SELECT match_id, seat FROM seats WHERE player_id = ?)",
        player_id,
    )
    tx.run("UPDATE seats SET player_id = NULL, notes = '' WHERE player_id = ?", player_id)
    for table in (
        "player_keys",
        "ratings",
        "rating_history",
        "records",
        "level_records",
        "bests",
        "conduct",
        "setups",
        "blocks",
        "recovery_codes",
    ):
        tx.run(f"DELETE FROM {table} WHERE player_id = ?", player_id)
    departures.erase(tx, player_id)
    notices.erase_player(tx, player_id)
    contacts.remove_player(tx, player_id)
    talk.remove_player(tx, player_id)
    tx.run("DELETE FROM blocks WHERE blocked_id = ?", player_id)
    tx.run("DELETE FROM reports WHERE reported_id = ?", player_id)
    tx.run("UPDATE reports SET reporter_id = NULL, reason = '' WHERE reporter_id = ?", player_id)
    puzzles.erase_player(tx, player_id)
    tx.run("DELETE FROM players WHERE id = ?", player_id)
    tx.publish(player_topic(player_id))


def remove_if_unused_guest(tx: Transaction, player_id: int) -> None:
    unused = tx.row(
        "SELECT 1 FROM players WHERE id = ? AND guest = 1"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)"
        " AND NOT EXISTS (SELECT 1 FROM reports WHERE reporter_id = players.id)"
        " AND NOT EXISTS (SELECT 1 FROM reports WHERE reported_id = players.id)"
        " AND NOT EXISTS (SELECT 1 FROM talk WHERE player_id = players.id)"
        " AND NOT EXISTS (SELECT 1 FROM sessions WHERE player_id = players.id)",
        player_id,
    )
    if unused:
        remove(tx, player_id)


def keys_of(tx: Transaction, player_id: int) -> list[KeyRow]:
    rows = tx.rows("SELECT * FROM player_keys WHERE player_id = ? ORDER BY added_at", player_id)
    return [KeyRow(*row) for row in rows]


def add_key(tx: Transaction, key: KeyRow) -> None:
    tx.insert("player_keys", key)


def remove_key(tx: Transaction, fingerprint: str) -> None:
    tx.run("DELETE FROM player_keys WHERE fingerprint = ?", fingerprint)


def set_blocked(tx: Transaction, player_id: int, other_id: int, blocked: bool) -> None:
    if blocked:
        sql = "INSERT INTO blocks VALUES (?, ?) ON CONFLICT DO NOTHING"
    else:
        sql = "DELETE FROM blocks WHERE player_id = ? AND blocked_id = ?"
    if not tx.run(sql, player_id, other_id):
        return
    if not blocked:
        tx.publish(PAIRING)
    tx.publish(player_topic(player_id))
    tx.publish(player_topic(other_id))


def blocked_by(tx: Transaction, player_id: int) -> dict[int, str]:
    """The names of those whom this player blocks."""
    return dict(
        tx.rows(
            "SELECT id, name FROM blocks JOIN players ON id = blocked_id WHERE player_id = ?"
            " ORDER BY name",
            player_id,
        )
    )


def kept_apart_from(tx: Transaction, player_id: int) -> frozenset[int]:
    """Those who block this player, or whom this player blocks."""
    return frozenset(
        tx.column(
            "SELECT blocked_id FROM blocks WHERE player_id = ?"
            " UNION ALL SELECT player_id FROM blocks WHERE blocked_id = ?",
            player_id,
            player_id,
        )
    )


def inherit_blocks(tx: Transaction, heir_id: int, player_id: int) -> None:
    for blocker, blocked in tx.rows(
        "SELECT * FROM blocks WHERE player_id = ? OR blocked_id = ?", player_id, player_id
    ):
        if heir_id not in (blocker, blocked):
            pair = (heir_id, blocked) if blocker == player_id else (blocker, heir_id)
            set_blocked(tx, pair[0], pair[1], True)
