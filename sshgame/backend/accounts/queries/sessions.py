"""Who is connected, to any server."""

from typing import NamedTuple

from sshgame.store.base import Transaction
from sshgame.store.pubsub import PRESENCE, player_topic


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
