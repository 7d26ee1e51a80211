"""Runs of days on each of which a player solved that day's puzzle."""

from datetime import date, timedelta
from functools import reduce
from typing import NamedTuple

from sshgame.backend.puzzle import queries
from sshgame.backend.puzzle.queries import StreakRow
from sshgame.store import Transaction


class Streak(NamedTuple):
    days: int = 0
    """It stands until a whole day has passed with its puzzle unsolved."""
    longest: int = 0


def read_streak(tx: Transaction, player_id: int, today: date) -> Streak:
    row = latest_run(tx, player_id)
    if row is None:
        return Streak()
    alive = row.last_day >= str(today - timedelta(1))
    return Streak(_length(row.first_day, row.last_day) if alive else 0, row.longest)


def latest_run(tx: Transaction, player_id: int) -> StreakRow | None:
    stored = queries.streak_of(tx, player_id)
    return stored and _latest_of(tx, stored)


def add_run(tx: Transaction, run: StreakRow) -> None:
    """Join it to the player's own run if the two meet, and otherwise keep the later."""
    own = queries.streak_of(tx, run.player_id) or run
    tx.save("puzzle_streaks", _latest_of(tx, own, run), "player_id")


def _latest_of(tx: Transaction, *runs: StreakRow) -> StreakRow:
    """A day that was solved while the one before still counted is only in the attempts."""
    player_id, since = runs[0].player_id, min(run.last_day for run in runs)
    days = [StreakRow(player_id, day, day, 1) for day in queries.solved_after(tx, player_id, since)]
    return reduce(_join, sorted([*runs, *days], key=lambda each: each.last_day))


def _join(earlier: StreakRow, later: StreakRow) -> StreakRow:
    first = later.first_day
    if earlier.last_day >= str(date.fromisoformat(first) - timedelta(1)):
        first = min(first, earlier.first_day)
    longest = max(earlier.longest, later.longest, _length(first, later.last_day))
    return later._replace(first_day=first, longest=longest)


def _length(first: str, last: str) -> int:
    return (date.fromisoformat(last) - date.fromisoformat(first)).days + 1
