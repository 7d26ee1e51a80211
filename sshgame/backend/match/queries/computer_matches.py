"""A player's latest finished matches against the computer."""

from typing import NamedTuple

from sshgame.backend.match.queries.matches import MatchRow
from sshgame.store.base import Transaction

MATCHES_SEARCHED = 200
"""Only this many of a player's latest matches are looked at, however long their history."""


class ComputerMatch(NamedTuple):
    level: str
    seat: int
    """The player's."""
    winner: int | None
    setup: str | None
    """The player's, in the notation, if they made one."""


def before(tx: Transaction, player_id: int, match: MatchRow, limit: int) -> list[ComputerMatch]:
    """Return those of the same game as `match`, the latest first. Aborted ones are left out."""
    rows = tx.rows(
        "SELECT other.computer, own.seat, m.winner,"
        " (SELECT a.text FROM actions a WHERE a.match_id = m.id AND a.seat = own.seat"
        "  AND a.text LIKE ? ORDER BY a.seq LIMIT 1)"
        " FROM (SELECT match_id, seat, ended_at FROM seats"
        "  WHERE player_id = ? AND ended_at IS NOT NULL ORDER BY ended_at DESC LIMIT ?) own"
        " JOIN matches m ON m.id = own.match_id"
        " JOIN seats other ON other.match_id = m.id AND other.computer IS NOT NULL"
        " WHERE m.game = ? AND m.id <> ? AND m.reason <> 'aborted'"
        " ORDER BY own.ended_at DESC LIMIT ?",
        "place %",
        player_id,
        MATCHES_SEARCHED,
        match.game,
        match.id,
        limit,
    )
    return [ComputerMatch(*row) for row in rows]
