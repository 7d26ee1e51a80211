"""Blocks: two players are kept apart while either blocks the other."""

from collections.abc import Callable

from sshgame.backend.core.hooks import Hook
from sshgame.store import Transaction
from sshgame.store.pubsub import PAIRING, player_topic

PLAYER_BLOCKED = Hook[Callable[[Transaction, int, int], None]]()
"""The first player now blocks the second. Withdraw what the two had offered each other."""


def block_player(tx: Transaction, player_id: int, other_id: int) -> None:
    """The caller holds LOBBY_LOCK."""
    set_blocked(tx, player_id, other_id, True)
    for subscriber in PLAYER_BLOCKED:
        subscriber(tx, player_id, other_id)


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


def inherit_blocks(tx: Transaction, heir_id: int, player_id: int) -> None:
    for blocker, blocked in tx.rows(
        "SELECT * FROM blocks WHERE player_id = ? OR blocked_id = ?", player_id, player_id
    ):
        if heir_id not in (blocker, blocked):
            pair = (heir_id, blocked) if blocker == player_id else (blocker, heir_id)
            set_blocked(tx, pair[0], pair[1], True)
