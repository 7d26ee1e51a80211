"""One match: its header, seats, log and chat.

Every change raises the header's version, on condition that it has not moved. Of two writers that
race, the database lets one through.
"""

from typing import NamedTuple

from sshgame.backend.match.queries import clock_pauses
from sshgame.backend.notices.giving import withdraw_notices
from sshgame.backend.notices.notice import NoticeKind
from sshgame.store.base import Transaction, changed_fields
from sshgame.store.pubsub import IDENTITIES, LOBBY, PRESENCE, match_topic

COMPETITION = "competition"
"""The origin of a match in an arena or a league."""


class MatchRow(NamedTuple):
    id: str
    game: str
    options: str
    clock: str
    rules_version: int
    origin: str
    code: str | None
    """A private match's room code."""
    rated: int
    began_at: float
    began_time: float
    version: int = 1
    to_move: int = 0b11
    """A bit for each seat."""
    due_time: float | None = None
    """When a server should next look at the match. It may be early, and is never late."""
    ended_at: float | None = None
    winner: int | None = None
    reason: str | None = None
    rematch_id: str | None = None
    unrated_reason: str | None = None
    """Set if it was meant to be rated, and is not."""
    bots_only: int = 0
    """No person has a seat."""


class SeatRow(NamedTuple):
    match_id: str
    seat: int
    player_id: int | None
    """None for a computer, and for a player who has been erased."""
    computer: str | None = None
    bot: int = 0
    rating: float | None = None
    deviation: float | None = None
    rating_change: float | None = None
    session_id: int | None = None
    left_time: float | None = None
    muted: int = 0
    wants_rematch: int = 0
    notes: str = ""
    ended_at: float | None = None
    orders: str = ""
    """The seat's secret queue of squares, first to last: "B7 C8"."""
    name: str | None = None
    guest: int | None = None


class ActionRow(NamedTuple):
    seat: int | None
    text: str
    play_time: float
    lag_seconds: float = 0.0


class ChatRow(NamedTuple):
    seat: int
    text: str


class SeriesRow(NamedTuple):
    wins_0: int = 0
    wins_1: int = 0
    draws: int = 0
    rematch_of: str | None = None
    first_line: int = 0
    """The number of this match's first line of chat, counting from the start of the series."""


class StoredMatch(NamedTuple):
    header: MatchRow
    seats: tuple[SeatRow, ...]
    actions: tuple[ActionRow, ...]
    chat: tuple[ChatRow, ...]
    pauses: tuple[clock_pauses.PauseRow, ...] = ()
    series: SeriesRow | None = None
    """The score before this match, if it is a rematch."""


SEATS_WITH_NAMES = (
    "SELECT s.*, p.name, p.guest FROM seats s LEFT JOIN players p ON p.id = s.player_id"
)
_SERIES = "SELECT wins_0, wins_1, draws, rematch_of, first_line FROM series WHERE match_id = ?"


def id_for_code(tx: Transaction, code: str) -> str | None:
    """The room's latest match: rematches keep its code."""
    return tx.first(str, "SELECT id FROM matches WHERE code = ? AND rematch_id IS NULL", code)


def load(tx: Transaction, match_id: str, after_seq: int = 0) -> StoredMatch | None:
    log = (
        "SELECT seat, text, play_time, lag_seconds FROM actions"
        " WHERE match_id = ? AND seq > ? ORDER BY seq"
    )
    header, seats, actions, chat, pauses, series = tx.results(
        ("SELECT * FROM matches WHERE id = ?", [match_id]),
        (f"{SEATS_WITH_NAMES} WHERE s.match_id = ? ORDER BY s.seat", [match_id]),
        (log, [match_id, after_seq]),
        ("SELECT seat, text FROM chat WHERE match_id = ? ORDER BY number", [match_id]),
        (clock_pauses.OF_MATCH, [match_id]),
        (_SERIES, [match_id]),
    )
    if not header:
        return None
    return StoredMatch(
        MatchRow(*header[0]),
        tuple(SeatRow(*row) for row in seats),
        tuple(ActionRow(*row) for row in actions),
        tuple(ChatRow(*row) for row in chat),
        tuple(clock_pauses.PauseRow(*row) for row in pauses),
        SeriesRow(*series[0]) if series else None,
    )


def series_of(tx: Transaction, match_id: str) -> SeriesRow | None:
    return tx.first(SeriesRow, _SERIES, match_id)


def add(tx: Transaction, header: MatchRow, seats: tuple[SeatRow, ...]) -> None:
    tx.insert("matches", header)
    tx.publish(PRESENCE)
    for seat in seats:
        # The last two fields come from the table of players.
        tx.insert("seats", seat[:-2])


def version_of(tx: Transaction, match_id: str) -> int | None:
    """None if there is no such match."""
    return tx.first(int, "SELECT version FROM matches WHERE id = ?", match_id)


def replace_header(tx: Transaction, old: MatchRow, new: MatchRow) -> bool:
    """False if someone else changed the match first."""
    won = tx.update("matches", changed_fields(old, new), id=old.id, version=old.version)
    if won:
        tx.publish(match_topic(old.id), new.version)
    return bool(won)


def replace_seat(tx: Transaction, old: SeatRow, new: SeatRow) -> None:
    tx.update("seats", changed_fields(old, new), match_id=old.match_id, seat=old.seat)
    if (old.session_id, old.ended_at) != (new.session_id, new.ended_at):
        tx.publish(LOBBY)


def append(tx: Transaction, match_id: str, seq: int, action: ActionRow) -> None:
    tx.insert("actions", (match_id, seq, *action))


def save_notes(tx: Transaction, match_id: str, seat: int, notes: str) -> None:
    """Notes are one seat's secret, so they raise no version and publish nothing."""
    sql = "UPDATE seats SET notes = ? WHERE match_id = ? AND seat = ? AND ended_at IS NULL"
    tx.run(sql, notes, match_id, seat)


def touch(tx: Transaction, match_id: str, look_by: float | None = None) -> None:
    """Make servers read the match again, and look at its deadlines by `look_by` at the latest."""
    tx.run("UPDATE matches SET version = version + 1 WHERE id = ?", match_id)
    if look_by is not None:
        tx.run(
            "UPDATE matches SET due_time = ?"
            " WHERE id = ? AND ended_at IS NULL AND (due_time IS NULL OR due_time > ?)",
            look_by,
            match_id,
            look_by,
        )
    tx.publish(match_topic(match_id))


def touch_all_of(tx: Transaction, player_id: int) -> None:
    """Make servers read again whichever of the player's matches they have open, finished or not."""
    sql = "UPDATE matches SET version = version + 1 WHERE id IN"
    if tx.run(f"{sql} (SELECT match_id FROM seats WHERE player_id = ?)", player_id):
        tx.publish(IDENTITIES, player_id)


def touch_current_of(tx: Transaction, player_id: int) -> None:
    """As `touch_all_of`, for the matches that are unfinished or in which the player still sits."""
    tx.run(
        "UPDATE matches SET version = version + 1 WHERE id IN ("
        "SELECT match_id FROM seats WHERE player_id = ? AND ended_at IS NULL"
        " UNION SELECT match_id FROM sessions s JOIN seats ON seats.session_id = s.id"
        " WHERE s.player_id = ?)",
        player_id,
        player_id,
    )
    tx.publish(IDENTITIES, player_id)


def ids_of(tx: Transaction, player_id: int) -> list[str]:
    """All the player's matches: the finished ones as they ended, then the others."""
    sql = "SELECT match_id FROM seats WHERE player_id = ? ORDER BY ended_at IS NULL, ended_at"
    return tx.column(sql, player_id)


def held_by(tx: Transaction, session_id: int) -> list[str]:
    return tx.column("SELECT match_id FROM seats WHERE session_id = ? ORDER BY 1", session_id)


def vacate(tx: Transaction, match_id: str, session_id: int, now: float, look_by: float) -> None:
    touch(tx, match_id, look_by)
    # A rematch that stands as a challenge needs nobody to stay.
    standing = tx.row(
        "SELECT 1 FROM seats JOIN seeks USING (player_id) WHERE match_id = ? AND rematch_of = ?",
        match_id,
        match_id,
    )
    tx.publish(LOBBY)
    tx.run(
        "UPDATE seats SET session_id = NULL, left_time = ?, wants_rematch = wants_rematch * ?"
        " WHERE match_id = ? AND session_id = ?",
        now,
        int(bool(standing)),
        match_id,
        session_id,
    )
    if not standing:
        withdraw_notices(tx, match_id, NoticeKind.REMATCH)


def end_rematch_offer(tx: Transaction, match_id: str) -> None:
    """Its challenge has gone: taken up, declined or taken back."""
    withdraw_notices(tx, match_id, NoticeKind.REMATCH)
    if tx.row("SELECT 1 FROM matches WHERE id = ? AND rematch_id IS NULL", match_id):
        touch(tx, match_id)
        tx.run("UPDATE seats SET wants_rematch = 0 WHERE match_id = ?", match_id)


def due(tx: Transaction, now: float, limit: int) -> dict[str, float]:
    sql = "SELECT id, due_time FROM matches WHERE due_time <= ? ORDER BY due_time LIMIT ?"
    return dict(tx.rows(sql, now, limit))


def remove_finished(
    tx: Transaction, before: float, wall: float, limit: int
) -> tuple[int, set[int]]:
    """Return how many matches went, and who had played them. An open report keeps its match."""
    ids = tx.column(
        "SELECT id FROM (SELECT id FROM matches WHERE ended_at < ?"
        " UNION SELECT match_id FROM unplayed_matches u WHERE expires_at < ? AND NOT EXISTS"
        " (SELECT 1 FROM seats WHERE match_id = u.match_id AND session_id IS NOT NULL)) old"
        " WHERE NOT EXISTS (SELECT 1 FROM reports WHERE match_id = old.id AND closed_at IS NULL)"
        " AND id NOT IN (SELECT rematch_of FROM seeks WHERE rematch_of IS NOT NULL) LIMIT ?",
        before,
        wall,
        limit,
    )
    players = set()
    for match_id in ids:
        players.update(tx.column("SELECT player_id FROM seats WHERE match_id = ?", match_id))
        tx.run("DELETE FROM matches WHERE id = ?", match_id)
        withdraw_notices(tx, match_id, NoticeKind.RESULT, NoticeKind.CHAT)
        for table in ("seats", "actions", "chat", "clock_pauses", "series", "unplayed_matches"):
            tx.run(f"DELETE FROM {table} WHERE match_id = ?", match_id)
    return len(ids), players - {None}
