"""A competition's terms and state."""

from typing import NamedTuple

from sshgame.store.base import Transaction

COMPETITIONS = "competitions"
"""The topic for a change to a list of competitions, or one that may need a server to act."""

ARENA, LEAGUE = "arena", "league"
OPEN, RUNNING, OVER = "open", "running", "over"


class CompetitionRow(NamedTuple):
    code: str
    format: str
    name: str
    organiser_id: int | None
    """None if it comes from the settings, or its organiser has been erased."""
    game: str
    options: str
    clock: str
    rated: int
    bots: int
    public: int
    minutes: float | None
    created_at: float
    starts_at: float | None
    """When it began, once it has. None while it waits for its organiser."""
    occurrence: str | None = None
    """Which of the settings' recurring competitions it is, and on which day."""
    state: str = OPEN
    reminded: int = 0
    changed: int = 0
    """A result or a withdrawal has come since a server last looked for matches to open."""
    end_time: float | None = None
    ended_at: float | None = None
    cancelled: int = 0
    origin: int | None = None
    """Tells the organisers' addresses apart."""
    organiser_removed: int = 0
    """Its organiser has removed someone since it started."""
    organiser: str | None = None
    entrants: int = 0


_JOINED_FIELDS = 2


def competition_topic(code: str) -> str:
    return f"competition_{code}"


def news_subject(code: str) -> str:
    """The key of its one item in the lobby's news."""
    return f"competition:{code}"


def _select(tx: Transaction, condition: str, *parameters: object) -> list[CompetitionRow]:
    return tx.select(
        CompetitionRow,
        "SELECT c.*, p.name, (SELECT COUNT(*) FROM entrants e"
        " WHERE e.code = c.code AND e.status <> 'removed')"
        f" FROM competitions c LEFT JOIN players p ON p.id = c.organiser_id WHERE {condition}",
        *parameters,
    )


def by_code(tx: Transaction, code: str) -> CompetitionRow | None:
    return next(iter(_select(tx, "c.code = ?", code)), None)


def locked(tx: Transaction, code: str) -> CompetitionRow | None:
    """A match's ending takes this lock too, so its holder must not change an existing match."""
    tx.lock(f"competition {code}")
    return by_code(tx, code)


_SOONEST_FIRST = "c.state DESC, c.starts_at IS NULL, c.starts_at, c.created_at, c.code"


def unfinished(tx: Transaction) -> list[CompetitionRow]:
    """Those that are running, then the others as they start."""
    return _select(tx, f"c.ended_at IS NULL ORDER BY {_SOONEST_FIRST}")


def public_unfinished(tx: Transaction) -> list[CompetitionRow]:
    """The operator's come first. One address's come in fives, so that they hide nobody else's."""
    five = f"(ROW_NUMBER() OVER (PARTITION BY c.origin ORDER BY {_SOONEST_FIRST}) - 1) / 5"
    order = f"c.occurrence IS NULL, {five}, {_SOONEST_FIRST}"
    return _select(tx, f"c.ended_at IS NULL AND c.public = 1 ORDER BY {order}")


def public_finished(tx: Transaction, limit: int) -> list[CompetitionRow]:
    condition = "c.ended_at IS NOT NULL AND c.public = 1 AND c.cancelled = 0"
    return _select(tx, f"{condition} ORDER BY c.ended_at DESC LIMIT ?", limit)


_OF_PLAYER = (
    "c.code IN (SELECT code FROM entrants WHERE player_id = ?"
    " UNION SELECT code FROM competitions WHERE organiser_id = ?)"
)


def unfinished_of(tx: Transaction, player_id: int) -> list[CompetitionRow]:
    """Those that the player has entered or organised."""
    condition = f"{_OF_PLAYER} AND c.ended_at IS NULL ORDER BY {_SOONEST_FIRST}"
    return _select(tx, condition, player_id, player_id)


def finished_of(tx: Transaction, player_id: int, limit: int) -> list[CompetitionRow]:
    condition = f"{_OF_PLAYER} AND c.ended_at IS NOT NULL ORDER BY c.ended_at DESC LIMIT ?"
    return _select(tx, condition, player_id, player_id, limit)


def all_of(tx: Transaction, player_id: int) -> list[CompetitionRow]:
    return _select(tx, f"{_OF_PLAYER} ORDER BY c.created_at", player_id, player_id)


def has_occurrence(tx: Transaction, occurrence: str) -> bool:
    return tx.row("SELECT 1 FROM competitions WHERE occurrence = ?", occurrence) is not None


def add(tx: Transaction, row: CompetitionRow) -> None:
    tx.insert("competitions", row[:-_JOINED_FIELDS])
    announce(tx, row.code)


def update(tx: Transaction, code: str, **columns: object) -> None:
    tx.update("competitions", columns, code=code)


def announce(tx: Transaction, code: str) -> None:
    tx.publish(competition_topic(code))
    tx.publish(COMPETITIONS)


def remove_finished(tx: Transaction, before: float, unplayed_before: float, limit: int) -> set[int]:
    """Return the entrants' ids. Those that were cancelled, or had no match, go by the second time.

    No recurring one goes before that, or one that was cancelled in advance would be made again.
    """
    codes = tx.column(
        "SELECT code FROM competitions c"
        " WHERE (ended_at < ? AND (occurrence IS NULL OR ended_at < ?))"
        " OR (ended_at < ? AND (cancelled = 1"
        " OR NOT EXISTS (SELECT 1 FROM pairings WHERE code = c.code))) LIMIT ?",
        before,
        unplayed_before,
        unplayed_before,
        limit,
    )
    players = set()
    for code in codes:
        players.update(tx.column("SELECT player_id FROM entrants WHERE code = ?", code))
        for table in ("competitions", "entrants", "pairings"):
            tx.run(f"DELETE FROM {table} WHERE code = ?", code)
    return players - {None}
