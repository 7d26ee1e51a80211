"""Which players are programs."""

from collections.abc import Iterable

from sshgame.backend.visibility.rule import invisible_among
from sshgame.store.base import Transaction, in_batches, placeholders

_BY_CONNECTION = (
    "(SELECT MIN(CASE WHEN front = 'api' THEN 1 ELSE 0 END) FROM sessions"
    " WHERE player_id = p.id AND front <> 'command')"
)
_BY_LAST_MATCH = (
    "(SELECT bot FROM seats WHERE player_id = p.id AND ended_at IS NOT NULL"
    " ORDER BY ended_at DESC LIMIT 1)"
)


def among(tx: Transaction, player_ids: Iterable[int]) -> set[int]:
    """Return those to label as bots: by how they are connected, or else how they last played."""
    found: set[int] = set()
    for ids in in_batches(set(player_ids)):
        invisible = invisible_among(tx, ids)
        for player_id, connected, played in tx.rows(
            f"SELECT p.id, {_BY_CONNECTION}, {_BY_LAST_MATCH} FROM players p"
            f" WHERE p.id IN ({placeholders(ids)})",
            *ids,
        ):
            if played if connected is None or player_id in invisible else connected:
                found.add(player_id)
    return found


def count_connected(tx: Transaction) -> int:
    return int(tx.value("SELECT COUNT(*) FROM sessions WHERE front = 'api'"))
