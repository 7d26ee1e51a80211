"""What each player is to be told."""

from collections.abc import Collection
from typing import NamedTuple

from sshgame.store.base import Transaction, placeholders
from sshgame.store.pubsub import player_topic

RESULT = "result"


class NoticeRow(NamedTuple):
    id: int
    player_id: int
    kind: str
    subject: str
    other_id: int | None
    facts: str
    made_at: float
    due_time: float | None = None
    """Set while the notice is kept back for later."""
    delivered: int = 0
    """Some connection has shown it."""
    logged: int = 0
    other_name: str | None = None


class Recipient(NamedTuple):
    name: str
    login: str | None
    """The user of a server's machine whose account this is."""
    present: bool
    """On the full screen or in plain mode."""


def _select(tx: Transaction, condition: str, *parameters: object) -> list[NoticeRow]:
    rows = tx.rows(
        "SELECT n.*, p.name FROM player_notices n LEFT JOIN players p ON p.id = n.other_id"
        f" WHERE n.due_time IS NULL AND {condition}",
        *parameters,
    )
    return sorted((NoticeRow(*row) for row in rows), key=lambda row: (row.made_at, row.id))


def of_player(tx: Transaction, player_id: int) -> list[NoticeRow]:
    """The oldest first, without those that are kept back."""
    return _select(tx, "n.player_id = ?", player_id)


def take_unlogged(tx: Transaction, limit: int) -> list[NoticeRow]:
    """Return them, and mark them as logged."""
    rows = _select(tx, "n.logged = 0 LIMIT ?", limit)
    if ids := [row.id for row in rows]:
        tx.run(f"UPDATE player_notices SET logged = 1 WHERE id IN ({placeholders(ids)})", *ids)
    return rows


def recipient(tx: Transaction, player_id: int) -> Recipient | None:
    row = tx.row(
        "SELECT name, (SELECT substr(MIN(algorithm), 7) FROM player_keys"
        " WHERE player_id = p.id AND algorithm LIKE ?), EXISTS (SELECT 1 FROM sessions"
        " WHERE player_id = p.id AND front IN ('screen', 'plain')) FROM players p WHERE id = ?",
        "login:%",
        player_id,
    )
    return Recipient(row[0], row[1], bool(row[2])) if row else None


def put(tx: Transaction, notice: NoticeRow) -> None:
    """It replaces the player's notice of the same kind and subject."""
    # The last field comes from the table of players.
    values = notice[:-1]
    tx.run(
        f"INSERT INTO player_notices VALUES ({placeholders(values)})"
        " ON CONFLICT (player_id, kind, subject) DO UPDATE SET id = excluded.id,"
        " other_id = excluded.other_id, facts = excluded.facts, made_at = excluded.made_at,"
        " due_time = excluded.due_time, delivered = 0, logged = 0",
        *values,
    )
    if notice.due_time is None:
        tx.publish(player_topic(notice.player_id))


def keep_newest(tx: Transaction, player_id: int, kind: str, count: int) -> None:
    tx.run(
        "DELETE FROM player_notices WHERE player_id = ? AND kind = ? AND id NOT IN (SELECT id"
        " FROM player_notices WHERE player_id = ? AND kind = ? ORDER BY made_at DESC LIMIT ?)",
        player_id,
        kind,
        player_id,
        kind,
        count,
    )


def remove(tx: Transaction, condition: str, *parameters: object) -> None:
    players = tx.column(f"SELECT player_id FROM player_notices WHERE {condition}", *parameters)
    if players:
        tx.run(f"DELETE FROM player_notices WHERE {condition}", *parameters)
    for player_id in set(players):
        tx.publish(player_topic(player_id))


def remove_about(
    tx: Transaction, subject: str, kinds: Collection[str], player_id: int | None = None
) -> None:
    """Of one player, or with None of all."""
    condition = f"subject = ? AND kind IN ({placeholders(kinds)})"
    if player_id is None:
        remove(tx, condition, subject, *kinds)
    else:
        remove(tx, f"{condition} AND player_id = ?", subject, *kinds, player_id)


def remove_by_id(tx: Transaction, player_id: int, ids: Collection[int]) -> None:
    remove(tx, f"player_id = ? AND id IN ({placeholders(ids)})", player_id, *ids)


def mark_delivered(tx: Transaction, player_id: int, ids: Collection[int]) -> None:
    sql = "UPDATE player_notices SET delivered = 1 WHERE player_id = ?"
    tx.run(f"{sql} AND id IN ({placeholders(ids)})", player_id, *ids)


def need_upkeep(tx: Transaction, play_time: float) -> bool:
    """Whether any is due, or not yet logged."""
    found = tx.value(
        "SELECT EXISTS (SELECT 1 FROM player_notices WHERE due_time <= ?)"
        " OR EXISTS (SELECT 1 FROM player_notices WHERE logged = 0 AND due_time IS NULL)",
        play_time,
    )
    return bool(found)


def release_due(tx: Transaction, play_time: float, wall: float) -> None:
    due = tx.rows("SELECT id, player_id FROM player_notices WHERE due_time <= ?", play_time)
    for notice_id, player_id in sorted(due):
        sql = "UPDATE player_notices SET due_time = NULL, made_at = ? WHERE id = ?"
        tx.run(sql, wall, notice_id)
        tx.publish(player_topic(player_id))


def erase_player(tx: Transaction, player_id: int) -> None:
    """Others keep only their results, without the name."""
    tx.run("DELETE FROM player_notices WHERE player_id = ?", player_id)
    remove(tx, "other_id = ? AND kind <> ?", player_id, RESULT)
    for other in tx.column("SELECT player_id FROM player_notices WHERE other_id = ?", player_id):
        tx.publish(player_topic(other))
    tx.run("UPDATE player_notices SET other_id = NULL WHERE other_id = ?", player_id)


def inherit(tx: Transaction, heir_id: int, player_id: int) -> None:
    tx.run("UPDATE player_notices SET other_id = ? WHERE other_id = ?", heir_id, player_id)
    tx.run(
        "UPDATE player_notices SET player_id = ? WHERE player_id = ? AND (kind, subject) NOT IN"
        " (SELECT kind, subject FROM player_notices WHERE player_id = ?)",
        heir_id,
        player_id,
        heir_id,
    )
    tx.publish(player_topic(heir_id))
