"""Daily puzzles, players' attempts at them, and streaks."""

from datetime import date
from typing import NamedTuple

from sshgame.backend.puzzle.days import grade_for
from sshgame.backend.visibility.rule import read_viewer
from sshgame.store.base import Transaction


class AttemptRow(NamedTuple):
    player_id: int
    day: str
    opened_time: float
    wrong_answers: int = 0
    hints: str = ""
    draft: str = ""
    pencil: str = ""
    bot: int = 0
    seconds: float | None = None
    on_its_day: int = 0


class StreakRow(NamedTuple):
    player_id: int
    first_day: str
    last_day: str
    longest: int


def least_seconds(day: str) -> int:
    """A person who takes less knew the answer: 10 on a Monday, and 40 on a Sunday."""
    return 5 + 5 * grade_for(date.fromisoformat(day))


def _ranked(tx: Transaction, day: str) -> str:
    """Its one parameter is the day. The banned have no rank. Bots may be quick."""
    return (
        "FROM puzzle_attempts a JOIN players p ON p.id = a.player_id WHERE a.day = ?"
        f" AND (a.seconds >= {least_seconds(day)} OR a.bot = 1 AND a.seconds > 0)"
        f" AND a.on_its_day = 1 AND p.guest = 0 AND {read_viewer(tx, None).sees_sql('p.id')}"
    )


def is_ranked(tx: Transaction, row: AttemptRow) -> bool:
    sql = f"SELECT 1 {_ranked(tx, row.day)} AND a.player_id = ?"
    return bool(tx.value(sql, row.day, row.player_id))


def attempt(tx: Transaction, player_id: int, day: str) -> AttemptRow | None:
    sql = "SELECT * FROM puzzle_attempts WHERE player_id = ? AND day = ?"
    return tx.first(AttemptRow, sql, player_id, day)


def attempts_of(tx: Transaction, player_id: int) -> list[AttemptRow]:
    sql = "SELECT * FROM puzzle_attempts WHERE player_id = ? ORDER BY day"
    return tx.select(AttemptRow, sql, player_id)


def save_attempt(tx: Transaction, row: AttemptRow) -> None:
    """An attempt that is stored already keeps its notes, which only `NoteSaver` changes."""
    tx.run(
        "INSERT INTO puzzle_attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (player_id, day) DO UPDATE SET opened_time = excluded.opened_time,"
        " wrong_answers = excluded.wrong_answers, hints = excluded.hints, bot = excluded.bot,"
        " seconds = excluded.seconds, on_its_day = excluded.on_its_day",
        *row,
    )


def best_times(tx: Transaction, day: str, limit: int) -> list[tuple[str, AttemptRow]]:
    """Accounts that solved it on its day, with their names: people, then bots, quickest first."""
    rows = tx.rows(
        f"SELECT p.name, a.* {_ranked(tx, day)} ORDER BY a.bot, a.seconds, a.player_id LIMIT ?",
        day,
        limit,
    )
    return [(row[0], AttemptRow(*row[1:])) for row in rows]


def count_quicker(tx: Transaction, row: AttemptRow) -> int:
    """Of people, or of bots if this is a bot's."""
    query = f"SELECT COUNT(*) {_ranked(tx, row.day)} AND a.bot = ? AND a.seconds < ?"
    return int(tx.value(query, row.day, row.bot, row.seconds))


def solved_after(tx: Transaction, player_id: int, day: str) -> list[str]:
    """Return the later days whose puzzles the player solved on their day."""
    sql = "SELECT day FROM puzzle_attempts WHERE player_id = ? AND day > ? AND on_its_day = 1"
    return [row[0] for row in tx.rows(sql, player_id, day)]


def streak_of(tx: Transaction, player_id: int) -> StreakRow | None:
    return tx.first(StreakRow, "SELECT * FROM puzzle_streaks WHERE player_id = ?", player_id)
