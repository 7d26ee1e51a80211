"""Who is in a competition, with their score so far."""

from collections.abc import Sequence
from typing import NamedTuple

from sshgame.store.base import Transaction, changed_fields

ACTIVE, PAUSED, WITHDRAWN, REMOVED = "active", "paused", "withdrawn", "removed"


class EntrantRow(NamedTuple):
    code: str
    number: int
    player_id: int | None
    bot: int = 0
    status: str = ACTIVE
    session_id: int | None = None
    """The connection that last entered."""
    entered_at: float = 0.0
    free_time: float = 0.0
    """Since when they have waited for a match."""
    points: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    recent: str = ""
    """A digit for each of the latest matches' points, the newest last."""
    performance_sum: float = 0.0
    first_moves: int = 0
    """The matches that they have had in the first seat."""
    last_opponent: int | None = None
    name: str | None = None

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses


class ConnectionRow(NamedTuple):
    player_id: int
    session_id: int
    front: str
    began_at: float
    draining: int


def _select(tx: Transaction, condition: str, *parameters: object) -> list[EntrantRow]:
    return tx.select(
        EntrantRow,
        "SELECT e.*, p.name FROM entrants e LEFT JOIN players p ON p.id = e.player_id"
        f" WHERE {condition}",
        *parameters,
    )


def of_competition(tx: Transaction, code: str) -> list[EntrantRow]:
    return _select(tx, "e.code = ? ORDER BY e.number", code)


def by_number(tx: Transaction, code: str, number: int) -> EntrantRow:
    return _select(tx, "e.code = ? AND e.number = ?", code, number)[0]


def of_player(tx: Transaction, code: str, player_id: int) -> EntrantRow | None:
    return next(iter(_select(tx, "e.player_id = ? AND e.code = ?", player_id, code)), None)


def unfinished_codes_of(tx: Transaction, player_id: int) -> list[str]:
    """The competitions in which the player may still be given a match."""
    return tx.column(
        "SELECT e.code FROM entrants e JOIN competitions c ON c.code = e.code"
        " WHERE e.player_id = ? AND c.ended_at IS NULL AND e.status IN (?, ?) ORDER BY e.code",
        player_id,
        ACTIVE,
        PAUSED,
    )


def next_number(tx: Transaction, code: str) -> int:
    return int(tx.value("SELECT MAX(number) FROM entrants WHERE code = ?", code) or 0) + 1


def add(tx: Transaction, entrant: EntrantRow) -> None:
    # The last field comes from the table of players.
    tx.insert("entrants", entrant[:-1])


def replace(tx: Transaction, old: EntrantRow, new: EntrantRow) -> None:
    tx.update("entrants", changed_fields(old, new), code=old.code, number=old.number)


def remove(tx: Transaction, entrant: EntrantRow) -> None:
    tx.run("DELETE FROM entrants WHERE code = ? AND number = ?", entrant.code, entrant.number)


def set_free_time(tx: Transaction, code: str, play_time: float) -> None:
    tx.run("UPDATE entrants SET free_time = ? WHERE code = ?", play_time, code)


def connections(tx: Transaction, code: str, expiring_after: float) -> list[ConnectionRow]:
    """The entrants' sessions on the servers that expire after this play time."""
    return tx.select(
        ConnectionRow,
        "SELECT s.player_id, s.id, s.front, s.began_at, v.draining FROM entrants e"
        " JOIN sessions s ON s.player_id = e.player_id JOIN servers v ON v.id = s.server_id"
        " WHERE e.code = ? AND s.farewell IS NULL AND v.expiry_time > ?",
        code,
        expiring_after,
    )


def in_live_matches(tx: Transaction, code: str) -> Sequence[tuple[int, float | None]]:
    """Each entrant's id in an unfinished live match against a player, and when they left it."""
    return tx.rows(
        "SELECT s.player_id, s.left_time FROM entrants e"
        " JOIN seats s ON s.player_id = e.player_id AND s.ended_at IS NULL"
        " JOIN seats other ON other.match_id = s.match_id AND other.seat <> s.seat"
        " JOIN matches m ON m.id = s.match_id"
        " WHERE e.code = ? AND other.computer IS NULL AND m.clock NOT LIKE ?",
        code,
        "%d",
    )


def blocks(tx: Transaction, code: str) -> set[tuple[int, int]]:
    """Each entrant who blocks another, and that other, by their numbers."""
    return set(
        tx.rows(
            "SELECT e.number, other.number FROM entrants e"
            " JOIN blocks b ON b.player_id = e.player_id"
            " JOIN entrants other ON other.player_id = b.blocked_id AND other.code = e.code"
            " WHERE e.code = ?",
            code,
        )
    )
