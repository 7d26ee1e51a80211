"""Which players are programs."""

from collections.abc import Iterable

from sshgame.store.base import Transaction, in_batches, placeholders

IS_BOT = (
    "COALESCE((SELECT MIN(CASE WHEN front = 'api' THEN 1 ELSE 0 END) FROM sessions"
    " WHERE player_id = p.id AND front <> 'command'),"
    " (SELECT bot FROM seats WHERE player_id = p.id AND ended_at IS NOT NULL"
    " ORDER BY ended_at DESC LIMIT 1), 0)"
)
"""1 or 0 for the row `p` of players: by how they are connected, or else how they last played."""


def among(tx: Transaction, player_ids: Iterable[int]) -> set[int]:
    """Return those of these players who are to be labelled as bots."""
    found: set[int] = set()
    for ids in in_batches(set(player_ids)):
        sql = f"SELECT p.id FROM players p WHERE p.id IN ({placeholders(ids)}) AND {IS_BOT} = 1"
        found.update(tx.column(sql, *ids))
    return found


def is_bot(tx: Transaction, player_id: int) -> bool:
    return bool(among(tx, [player_id]))


def count_connected(tx: Transaction) -> int:
    return int(tx.value("SELECT COUNT(*) FROM sessions WHERE front = 'api'"))
