"""Players' reports of each other."""

from typing import NamedTuple

from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.store.base import Transaction


class ReportRow(NamedTuple):
    number: int
    reporter_id: int | None
    """None once the reporter has been erased."""
    reported_id: int
    """It may be of an account that was deleted while the report was open."""
    match_id: str | None
    reason: str
    made_at: float
    closed_at: float | None
    name_then: str
    origin: int | None
    evidence: str | None
    """What was kept of an account that was deleted."""
    reporter: str | None
    reported: str


def _select(tx: Transaction, condition: str, *parameters: object) -> list[ReportRow]:
    return tx.select(
        ReportRow,
        "SELECT r.*, a.name, COALESCE(b.name, r.name_then) FROM reports r"
        " LEFT JOIN players a ON a.id = r.reporter_id"
        f" LEFT JOIN players b ON b.id = r.reported_id WHERE {condition}",
        *parameters,
    )


def by_number(tx: Transaction, number: int) -> ReportRow | None:
    return next(iter(_select(tx, "r.number = ?", number)), None)


def latest_of_match(tx: Transaction, match_id: str) -> ReportRow | None:
    return next(iter(_select(tx, "r.match_id = ? ORDER BY r.number DESC LIMIT 1", match_id)), None)


def latest(tx: Transaction, limit: int, *, closed_too: bool) -> list[ReportRow]:
    """The oldest of them first."""
    condition = "1 = 1" if closed_too else "r.closed_at IS NULL"
    return _select(tx, f"{condition} ORDER BY r.number DESC LIMIT ?", limit)[::-1]


def made_by(tx: Transaction, player_id: int) -> list[ReportRow]:
    return _select(tx, "r.reporter_id = ? ORDER BY r.number", player_id)


def against(tx: Transaction, player_id: int) -> list[ReportRow]:
    return _select(tx, "r.reported_id = ? ORDER BY r.number", player_id)


def latest_match_between(tx: Transaction, player_id: int, other_id: int) -> str | None:
    return tx.first(
        str,
        "SELECT m.id FROM seats own JOIN seats other ON other.match_id = own.match_id"
        " JOIN matches m ON m.id = own.match_id WHERE own.player_id = ? AND other.player_id = ?"
        " ORDER BY m.began_at DESC LIMIT 1",
        player_id,
        other_id,
    )


def add(
    tx: Transaction,
    reporter_id: int,
    reported: PlayerRow,
    match_id: str | None,
    reason: str,
    origin: int | None,
    now: float,
) -> int:
    """Return its number."""
    tx.run(
        "INSERT INTO counters VALUES ('reports', 1)"
        " ON CONFLICT (name) DO UPDATE SET value = counters.value + 1"
    )
    number = int(tx.value("SELECT value FROM counters WHERE name = 'reports'"))
    made = (number, reporter_id, reported.id, match_id, reason, now, None)
    tx.insert("reports", (*made, reported.name, origin, None))
    return number


def close(tx: Transaction, number: int, now: float) -> None:
    """That of a deleted account goes at once, with all that it kept."""
    tx.run("UPDATE reports SET closed_at = ? WHERE number = ? AND closed_at IS NULL", now, number)
    tx.run("DELETE FROM reports WHERE number = ? AND evidence IS NOT NULL", number)


def inherit(tx: Transaction, heir_id: int, player_id: int) -> None:
    for column in ("reporter_id", "reported_id"):
        tx.run(f"UPDATE reports SET {column} = ? WHERE {column} = ?", heir_id, player_id)


def remove_closed(tx: Transaction, before: float) -> set[int]:
    """Return the players whom they named."""
    named = tx.rows("SELECT reporter_id, reported_id FROM reports WHERE closed_at < ?", before)
    tx.run("DELETE FROM reports WHERE closed_at < ?", before)
    return {player_id for pair in named for player_id in pair if player_id is not None}
