"""The chat and news of every place."""

from typing import NamedTuple

from sshgame.backend.core.codes import new_id
from sshgame.backend.visibility.rule import Viewer
from sshgame.store.base import Transaction
from sshgame.store.pubsub import TALK

CHAT, RESULT = "chat", "result"


def topic_of(place: str) -> str:
    return f"{TALK}_{place}" if place else TALK


class TalkRow(NamedTuple):
    id: int
    number: int
    kind: str
    player_id: int | None
    bot: int
    text: str
    """Of chat."""
    other_id: int | None
    facts: str
    """Of news."""
    subject: str | None
    """A newer item with the same subject takes this one's place."""
    said_at: float
    place: str
    name: str | None = None
    other_name: str | None = None


def _select(tx: Transaction, clauses: str, *parameters: object) -> list[TalkRow]:
    return tx.select(
        TalkRow,
        "SELECT t.*, p.name, o.name FROM talk t LEFT JOIN players p ON p.id = t.player_id"
        f" LEFT JOIN players o ON o.id = t.other_id {clauses}",
        *parameters,
    )


def latest(tx: Transaction, place: str, viewer: Viewer, limit: int, since: float) -> list[TalkRow]:
    """The oldest of them first. Chat that the viewer may not hear takes up no room."""
    clauses = (
        "WHERE t.place = ? AND t.said_at >= ?"
        f" AND (t.kind <> ? OR {viewer.hears_sql('t.player_id')})"
        " ORDER BY t.number DESC, t.id DESC LIMIT ?"
    )
    return _select(tx, clauses, place, since, CHAT, limit)[::-1]


def naming(tx: Transaction, player_id: int) -> list[TalkRow]:
    """What the player said, and the news about them."""
    clauses = "WHERE t.player_id = ? OR t.other_id = ? ORDER BY t.number"
    return _select(tx, clauses, player_id, player_id)


def said_by(tx: Transaction, player_id: int, until: float, limit: int) -> list[TalkRow]:
    """The player's last lines up to that time, the oldest of them first."""
    clauses = "WHERE t.player_id = ? AND t.kind = ? AND t.said_at <= ? ORDER BY t.number DESC"
    return _select(tx, f"{clauses} LIMIT ?", player_id, CHAT, until, limit)[::-1]


def next_number(tx: Transaction) -> int:
    return int(tx.value("SELECT COALESCE(MAX(number), 0) + 1 FROM talk"))


def new_row(tx: Transaction, place: str, kind: str, player_id: int, wall: float) -> TalkRow:
    return TalkRow(new_id(), next_number(tx), kind, player_id, 0, "", None, "", None, wall, place)


def add(tx: Transaction, row: TalkRow) -> None:
    # The last two fields come from the table of players.
    tx.insert("talk", row[:-2])
    tx.publish(topic_of(row.place))


def _announce(tx: Transaction, condition: str, *parameters: object) -> None:
    for place in tx.column(f"SELECT DISTINCT place FROM talk WHERE {condition}", *parameters):
        tx.publish(topic_of(place))


def _remove(tx: Transaction, condition: str, *parameters: object) -> None:
    _announce(tx, condition, *parameters)
    tx.run(f"DELETE FROM talk WHERE {condition}", *parameters)


def remove_subject(tx: Transaction, subject: str) -> None:
    _remove(tx, "subject = ?", subject)


def remove_player(tx: Transaction, player_id: int) -> None:
    _remove(tx, "player_id = ? OR other_id = ?", player_id, player_id)


def inherit(tx: Transaction, heir_id: int, player_id: int) -> None:
    for column in ("player_id", "other_id"):
        _announce(tx, f"{column} = ?", player_id)
        tx.run(f"UPDATE talk SET {column} = ? WHERE {column} = ?", heir_id, player_id)
    tx.run(
        "DELETE FROM talk WHERE player_id = ? AND other_id = player_id AND kind = ?",
        heir_id,
        RESULT,
    )


def remove_old(tx: Transaction, before: float, most: int) -> set[int]:
    """Return the players whom they named. An open report keeps what its player had said.

    The lobby keeps `most` lines, and so do all other places together.
    """
    named: list[tuple[int | None, ...]] = []
    for places in ("place = ''", "place <> ''"):
        sql = f"SELECT number FROM talk WHERE {places} ORDER BY number DESC LIMIT 1 OFFSET ?"
        old = (
            f"{places} AND (said_at < ? OR number <= ?) AND NOT EXISTS (SELECT 1 FROM reports"
            " WHERE reported_id = talk.player_id AND closed_at IS NULL AND talk.kind = ?"
            " AND talk.said_at <= made_at)"
        )
        parameters = (before, next(iter(tx.column(sql, most)), 0), CHAT)
        named += tx.rows(f"SELECT DISTINCT player_id, other_id FROM talk WHERE {old}", *parameters)
        _remove(tx, old, *parameters)
    return {player_id for pair in named for player_id in pair if player_id is not None}


def is_entrant(tx: Transaction, code: str, player_id: int) -> bool:
    sql = "SELECT 1 FROM entrants WHERE code = ? AND player_id = ?"
    return tx.row(sql, code, player_id) is not None
