"""How many connections on each server are watching a match. None of this touches its version."""

from collections.abc import Collection

from sshgame.store.base import Transaction, placeholders
from sshgame.store.pubsub import SPECTATORS_CHANGED, match_topic


def save_count(tx: Transaction, match_id: str, server_id: int, connections: int) -> None:
    if connections:
        tx.run(
            "INSERT INTO spectators VALUES (?, ?, ?)"
            " ON CONFLICT (match_id, server_id) DO UPDATE SET connections = excluded.connections",
            match_id,
            server_id,
            connections,
        )
    else:
        tx.run("DELETE FROM spectators WHERE match_id = ? AND server_id = ?", match_id, server_id)
    tx.publish(match_topic(match_id), SPECTATORS_CHANGED)


def counts_elsewhere(tx: Transaction, match_ids: Collection[str], server_id: int) -> dict[str, int]:
    """Return the total on all other servers, for each of these matches that has any."""
    rows = tx.rows(
        "SELECT match_id, SUM(connections) FROM spectators JOIN servers ON servers.id = server_id"
        f" WHERE server_id <> ? AND match_id IN ({placeholders(match_ids)}) GROUP BY match_id",
        server_id,
        *match_ids,
    )
    return {match_id: int(total) for match_id, total in rows}


def remove_unlisted_servers(tx: Transaction) -> None:
    """Remove the counts of servers that are no longer in the store."""
    unlisted = "server_id NOT IN (SELECT id FROM servers)"
    rows = tx.rows(f"SELECT match_id, server_id FROM spectators WHERE {unlisted} ORDER BY 1")
    for match_id, server_id in rows:
        save_count(tx, match_id, server_id, 0)
