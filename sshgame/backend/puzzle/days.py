"""Which days have a puzzle, and how hard each is."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.games import quoted

EARLIER_PUZZLE_DAYS = 30


def day_at(wall: float) -> date:
    return datetime.fromtimestamp(wall, UTC).date()


def earliest_day(today: date) -> date:
    return today - timedelta(EARLIER_PUZZLE_DAYS)


def grade_for(day: date) -> int:
    return day.isoweekday()


def read_day(typed: str | date | None, today: date) -> date:
    """Return the day meant, which is today for None. Raises Refusal if it has no puzzle."""
    day = _parse(typed, today) if isinstance(typed, str) else typed or today
    if day > today:
        raise Refusal(RefusalCode.NOT_FOUND, f"That day has not come. In UTC, today is {today}.")
    if day < earliest_day(today):
        raise Refusal(
            RefusalCode.NOT_FOUND,
            f"Puzzles are kept for {EARLIER_PUZZLE_DAYS} days, so back to {earliest_day(today)}.",
        )
    return day


def _parse(typed: str, today: date) -> date:
    word = typed.strip().lower()
    if word in ("today", "yesterday"):
        return today if word == "today" else today - timedelta(1)
    if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", word):
        with suppress(ValueError):
            return date.fromisoformat(word)
    raise Refusal(RefusalCode.MALFORMED, f"{quoted(typed)} is not a date. Write it as {today}.")
