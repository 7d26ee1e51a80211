"""Who is connected, to any server, and which of them are programs."""

from collections.abc import Iterable
from typing import NamedTuple

from sshgame.backend.visibility.rule import invisible_among
from sshgame.store.base import Transaction, in_batches, placeholders
from sshgame.store.pubsub import PRESENCE, player_topic

_BY_CONNECTION = (
    "(SELECT MIN(CASE WHEN front = 'api' THEN 1 ELSE 0 END) FROM sessions"
    " WHERE player_id = p.id AND front <> 'command')"
)
_BY_LAST_MATCH = (
    "(SELECT bot FROM seats WHERE player_id = p.id AND ended_at IS NOT NULL"
    " ORDER BY ended_at DESC LIMIT 1)"
)


class SessionRow(NamedTuple):
    id: int
    server_id: int
    player_id: int
    front: str
    address: str
    fingerprint: str | None
    began_at: float
    farewell: str | None = None
    """Set from any server to end the session, with the words that the player is to see."""


def _select(tx: Transaction, condition: str, *parameters: object) -> list[SessionRow]:
    sql = f"SELECT * FROM sessions WHERE {condition} ORDER BY began_at"
    return tx.select(SessionRow, sql, *parameters)


def by_id(tx: Transaction, session_id: int) -> SessionRow | None:
    return tx.first(SessionRow, "SELECT * FROM sessions WHERE id = ?", session_id)


def of_player(tx: Transaction, player_id: int) -> list[SessionRow]:
    return _select(tx, "player_id = ?", player_id)


def on_server(tx: Transaction, server_id: int) -> list[SessionRow]:
    return _select(tx, "server_id = ?", server_id)


def count(tx: Transaction) -> int:
    return int(tx.value("SELECT COUNT(*) FROM sessions"))


def add(tx: Transaction, session: SessionRow) -> None:
    tx.insert("sessions", session)
    tx.publish(PRESENCE)


def remove(tx: Transaction, session_id: int) -> None:
    tx.run("DELETE FROM sessions WHERE id = ?", session_id)
    tx.publish(PRESENCE)


def reassign(tx: Transaction, session_id: int, player_id: int) -> None:
    tx.run("UPDATE sessions SET player_id = ? WHERE id = ?", player_id, session_id)
    tx.publish(PRESENCE)


def dismiss(tx: Transaction, session: SessionRow, farewell: str) -> None:
    tx.run("UPDATE sessions SET farewell = ? WHERE id = ?", farewell, session.id)
    tx.publish(player_topic(session.player_id))


def bots_among(tx: Transaction, player_ids: Iterable[int]) -> set[int]:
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
