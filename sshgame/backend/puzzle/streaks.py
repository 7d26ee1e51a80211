"""Runs of days on each of which a player solved that day's puzzle."""

from datetime import date, timedelta
from typing import NamedTuple

from sshgame.backend.puzzle import queries
from sshgame.backend.puzzle.queries import StreakRow
from sshgame.store import Transaction


class Streak(NamedTuple):
    days: int = 0
    """It stands until a whole day has passed with its puzzle unsolved."""
    longest: int = 0


def read_streak(tx: Transaction, player_id: int, today: date) -> Streak:
    row = queries.streak_of(tx, player_id)
    if row is None:
        return Streak()
    alive = row.last_day >= str(today - timedelta(1))
    return Streak(_length(row.first_day, row.last_day) if alive else 0, row.longest)


def add_run(tx: Transaction, run: StreakRow) -> None:
    """Join it to the player's own run if the two meet, and otherwise keep the later."""
    own = queries.streak_of(tx, run.player_id) or run
    earlier, later = sorted((own, run), key=lambda each: each.last_day)
    first = later.first_day
    if earlier.last_day >= str(date.fromisoformat(first) - timedelta(1)):
        first = min(first, earlier.first_day)
    longest = max(own.longest, run.longest, _length(first, later.last_day))
    tx.save("puzzle_streaks", StreakRow(run.player_id, first, later.last_day, longest), "player_id")


def _length(first: str, last: str) -> int:
    return (date.fromisoformat(last) - date.fromisoformat(first)).days + 1
