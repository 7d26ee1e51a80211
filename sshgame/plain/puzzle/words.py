"""A puzzle, its result, its times and its days, in sentences."""

from collections.abc import Sequence

from sshgame.backend.puzzle.views import (
    PuzzleCalendar,
    PuzzleDay,
    PuzzleScore,
    PuzzleTime,
    PuzzleView,
)
from sshgame.durations import duration
from sshgame.games import all_squares
from sshgame.games.puzzle.puzzle import FLEET
from sshgame.games.salvo.report import Report
from sshgame.games.shooting.fleets import SIZE
from sshgame.words import count, listed

TASK = (
    f"A fleet is hidden on A1 to J10: {listed(f'{ship.name} {ship.length}' for ship in FLEET)}. "
    "Ships may touch. Only one fleet fits these reports."
)


def heading(view: PuzzleView) -> str:
    return f"The puzzle of {view.day:%A} {view.day}: {view.difficulty}."


def rounds(reports: Sequence[Report]) -> list[str]:
    lines = []
    for report in reports:
        hits = listed(f"{count(n, 'hit')} on the {ship}" for ship, n in report.hits.items())
        shots = ", ".join(map(str, report.shots))
        lines.append(f"Round {report.round}: {shots}. {hits if report.hits else 'No hits'}.")
    return lines


def grid(reports: Sequence[Report]) -> list[str]:
    """Each square's round, to be solved on paper."""
    number = {shot: str(report.round) for report in reports for shot in report.shots}
    cells = [number.get(square, ".") for square in all_squares(SIZE)]
    rows = [" ".join(cells[row * SIZE : (row + 1) * SIZE]) for row in range(SIZE)]
    return ["   A B C D E F G H I J", *(f"{n:2} {row}" for n, row in enumerate(rows, 1))]


def _time(score: PuzzleScore) -> str:
    time = duration(int(score.seconds))
    return f"{time} ({score.penalties})" if score.penalties else time


def progress(view: PuzzleView) -> list[str]:
    """The time so far, or the result."""
    if not view.score.solved:
        late = "" if view.is_today else " Only today's puzzle counts for the times and the streak."
        return [f"Your time is running: {_time(view.score)} so far.{late}"]
    result = f"Solved in {_time(view.score)}."
    if view.rank:
        result += f" That is number {view.rank} of the day."
    if view.is_today:
        result += f" Your streak is {count(view.streak.days, 'day')}."
    return [result, "To share:", view.share_line or ""]


def times(rows: Sequence[PuzzleTime]) -> list[str]:
    lines = [f"Number {row.rank}: {row.label}, {_time(row.score)}." for row in rows]
    return lines or ["Nobody has a time for that day."]


def _day(day: PuzzleDay) -> str:
    state = "not opened"
    if day.score:
        state = f"solved in {_time(day.score)}" if day.score.solved else "begun"
    return f"{day.day:%A} {day.day}, {day.difficulty}: {state}."


def calendar(own: PuzzleCalendar) -> list[str]:
    """The last week, and the older days that were opened."""
    days = [day for back, day in enumerate(own.days) if back < 7 or day.score]
    return [
        f"Your streak is {count(own.streak.days, 'day')}. Your longest is {own.streak.longest}.",
        *map(_day, days),
        f"Type daily and a date, back to {own.days[-1].day}.",
    ]
