"""Lists of matches. Each is read through an index, so none slows as the store grows."""

from typing import NamedTuple

from sshgame.backend.match.queries.matches import SEATS_WITH_NAMES, MatchRow, SeatRow
from sshgame.backend.visibility.rule import Viewer
from sshgame.store.base import Transaction, in_batches, placeholders

_OF_PLAYER = "JOIN seats s ON s.match_id = m.id WHERE s.player_id = ?"
_FINISHED_BY_PLAYER = f"{_OF_PLAYER} AND s.ended_at < ? AND m.reason <> 'aborted'"
MATCHES_SEARCHED = 200
"""Only this many of a player's latest matches are looked at, however long their history."""


class ListedMatch(NamedTuple):
    header: MatchRow
    seats: tuple[SeatRow, ...]


def _select(tx: Transaction, clauses: str, *parameters: object) -> list[ListedMatch]:
    rows = tx.rows(f"SELECT m.* FROM matches m {clauses}", *parameters)
    headers = {row[0]: MatchRow(*row) for row in rows}
    if not headers:
        return []
    seats: dict[str, list[SeatRow]] = {match_id: [] for match_id in headers}
    for ids in in_batches(headers):
        for row in tx.rows(f"{SEATS_WITH_NAMES} WHERE s.match_id IN ({placeholders(ids)})", *ids):
            seats[row[0]].append(SeatRow(*row))
    return [ListedMatch(header, tuple(sorted(seats[header.id]))) for header in headers.values()]


def by_id(tx: Transaction, match_id: str) -> ListedMatch | None:
    return next(iter(_select(tx, "WHERE m.id = ?", match_id)), None)


def unfinished_of(tx: Transaction, player_id: int) -> list[ListedMatch]:
    return _select(tx, f"{_OF_PLAYER} AND s.ended_at IS NULL ORDER BY m.began_at", player_id)


def count_unfinished_of(tx: Transaction, player_id: int) -> int:
    sql = "SELECT COUNT(*) FROM seats WHERE player_id = ? AND ended_at IS NULL"
    return int(tx.value(sql, player_id))


def finished_of(tx: Transaction, player_id: int, before: float, limit: int) -> list[ListedMatch]:
    clauses = f"{_FINISHED_BY_PLAYER} ORDER BY s.ended_at DESC LIMIT ?"
    return _select(tx, clauses, player_id, before, limit)


def _seen_by(viewer: Viewer) -> str:
    """A condition on the match `m`: the viewer played in it, or sees all who did."""
    own, seen = f"player_id = {viewer.player_id or 0}", viewer.sees_sql("player_id")
    # Not EXISTS, for which PostgreSQL may first read every seat.
    rank = f"CASE WHEN {own} THEN 2 WHEN {seen} THEN 0 ELSE 1 END"
    return f"(SELECT MAX({rank}) FROM seats WHERE match_id = m.id) <> 1"


def public_finished_of(
    tx: Transaction, viewer: Viewer, player_id: int, before: float, limit: int
) -> list[ListedMatch]:
    clauses = f"{_FINISHED_BY_PLAYER} AND m.code IS NULL AND {_seen_by(viewer)}"
    return _select(tx, f"{clauses} ORDER BY s.ended_at DESC LIMIT ?", player_id, before, limit)


def public_finished(
    tx: Transaction, viewer: Viewer, before: float, limit: int, *, bots_only: bool = False
) -> list[ListedMatch]:
    clauses = (
        "WHERE m.bots_only = ? AND m.ended_at < ? AND m.code IS NULL AND m.reason <> 'aborted'"
        f" AND {_seen_by(viewer)} ORDER BY m.ended_at DESC LIMIT ?"
    )
    return _select(tx, clauses, int(bots_only), before, limit)


def public_live(tx: Transaction, limit: int) -> list[ListedMatch]:
    """The newest public matches in play with someone at them, slow games left out.

    Those with a person come first.
    """
    # With "code IS NULL", SQLite would read the whole of the index matches_recent.
    clauses = (
        "WHERE m.ended_at IS NULL AND COALESCE(m.code, '') = '' AND m.clock NOT LIKE ?"
        " AND EXISTS (SELECT 1 FROM seats WHERE match_id = m.id AND session_id IS NOT NULL)"
        " ORDER BY m.bots_only, m.began_at DESC LIMIT ?"
    )
    return _select(tx, clauses, "%d", limit)


def unfinished(tx: Transaction, limit: int) -> list[ListedMatch]:
    return _select(tx, "WHERE m.ended_at IS NULL ORDER BY m.began_at LIMIT ?", limit)


def count_rated_between(tx: Transaction, player_id: int, opponent: int | str, since: float) -> int:
    """Rated matches that are in play or ended since then, against a player or a computer level."""
    column = "computer" if isinstance(opponent, str) else "player_id"
    # Or a bot could abort every match with the computer that begins badly.
    given_up = "m.unrated_reason IN ('too_short', 'no_result') AND other.computer IS NOT NULL"
    sql = (
        "SELECT COUNT(*) FROM seats own"
        " JOIN seats other ON other.match_id = own.match_id AND other.seat = 1 - own.seat"
        " JOIN matches m ON m.id = own.match_id"
        f" WHERE own.player_id = ? AND other.{column} = ?"
        f" AND (m.rated = 1 OR {given_up}) AND own.ended_at"
    )
    in_play = tx.value(f"{sql} IS NULL", player_id, opponent)
    return int(in_play + tx.value(f"{sql} > ?", player_id, opponent, since))


class ComputerMatch(NamedTuple):
    level: str
    seat: int
    """The player's."""
    winner: int | None
    setup: str | None
    """The player's, in the notation, if they made one."""


def against_computer_before(
    tx: Transaction, player_id: int, match: MatchRow, limit: int
) -> list[ComputerMatch]:
    """Return those of the same game as `match`, the latest first. Aborted ones are left out."""
    return tx.select(
        ComputerMatch,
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
