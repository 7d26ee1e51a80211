"""What a player may know of a puzzle, of the times, and of their own days."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from sshgame.backend.accounts.player import Player
from sshgame.backend.accounts.summary import labelled
from sshgame.backend.puzzle import queries
from sshgame.backend.puzzle.days import EARLIER_PUZZLE_DAYS, grade_for
from sshgame.backend.puzzle.notes import PuzzleNotes
from sshgame.backend.puzzle.queries import AttemptRow
from sshgame.backend.puzzle.streaks import Streak, read_streak
from sshgame.backend.visibility.rule import Viewer
from sshgame.durations import stopwatch
from sshgame.games.puzzle.puzzle import GRADE_NAMES, Hint
from sshgame.games.salvo.report import Report
from sshgame.games.shooting.fleets import Layout
from sshgame.store import Transaction
from sshgame.words import count

PENALTY_SECONDS = 60
TIMES_LISTED = 20


def hints_given(row: AttemptRow) -> list[int]:
    return [int(number) for number in row.hints.split()]


def seconds_taken(row: AttemptRow, play_time: float) -> float:
    """With the penalties. Until it is solved, so far."""
    if row.seconds is not None:
        return row.seconds
    penalties = PENALTY_SECONDS * (row.wrong_answers + len(hints_given(row)))
    return max(play_time - row.opened_time, 0) + penalties


class PuzzleScore(NamedTuple):
    seconds: float
    hints: int
    wrong_answers: int
    solved: bool
    on_its_day: bool

    @classmethod
    def of(cls, row: AttemptRow, play_time: float = 0) -> "PuzzleScore":
        seconds, hints = seconds_taken(row, play_time), len(hints_given(row))
        return cls(seconds, hints, row.wrong_answers, row.seconds is not None, bool(row.on_its_day))

    @property
    def time(self) -> str:
        """Such as 3:12, or 1:03:12."""
        return stopwatch(self.seconds)

    @property
    def penalties(self) -> str:
        """Such as "2 hints, 1 wrong". Empty with none."""
        hints = count(self.hints, "hint") if self.hints else ""
        wrong = f"{self.wrong_answers} wrong" if self.wrong_answers else ""
        return ", ".join(filter(None, (hints, wrong)))


@dataclass(frozen=True, slots=True)
class PuzzleView:
    day: date
    is_current: bool
    """It is today's, or was opened on its day and midnight has only just passed."""
    grade: int
    rounds: tuple[Report, ...]
    hints: tuple[Hint, ...]
    """Those that were asked for, the latest last. Once it is solved, every step in order."""
    notes: PuzzleNotes
    score: PuzzleScore
    answer: Layout | None
    """Only once it is solved."""
    rank: int | None
    """Among the day's times, if this one is among them."""
    streak: Streak
    read_at: float
    """The play time at which the score was read."""

    @property
    def difficulty(self) -> str:
        return GRADE_NAMES[self.grade - 1]

    @property
    def share_line(self) -> str | None:
        """The result, with nothing of the puzzle. None until it is solved."""
        score = self.score
        if not score.solved:
            return None
        parts = [score.time, score.penalties or "no hints"]
        if not score.on_its_day:
            parts.append("solved later")
        elif self.is_current and self.streak.days > 1:
            parts.append(f"streak {self.streak.days}")
        return f"sshgame daily {self.day} ({self.difficulty}): {', '.join(parts)}"


class PuzzleTime(NamedTuple):
    rank: int
    """People and bots are ranked apart."""
    name: str
    bot: bool
    own: bool
    score: PuzzleScore

    @property
    def label(self) -> str:
        return labelled(self.name, bot=self.bot)


class PuzzleDay(NamedTuple):
    day: date
    score: PuzzleScore | None
    """None if the player has not opened it."""

    @property
    def difficulty(self) -> str:
        return GRADE_NAMES[grade_for(self.day) - 1]


class PuzzleCalendar(NamedTuple):
    days: list[PuzzleDay]
    """Today first."""
    streak: Streak


def read_calendar(tx: Transaction, player_id: int, today: date, play_time: float) -> PuzzleCalendar:
    scores = {row.day: PuzzleScore.of(row, play_time) for row in queries.attempts_of(tx, player_id)}
    days = [today - timedelta(back) for back in range(EARLIER_PUZZLE_DAYS + 1)]
    return PuzzleCalendar(
        [PuzzleDay(day, scores.get(str(day))) for day in days], read_streak(tx, player_id, today)
    )


def read_times(tx: Transaction, day: date, reader: Player, viewer: Viewer) -> list[PuzzleTime]:
    """Return the best times, and the reader's own after them if it is not one of those."""
    best = queries.best_times(tx, str(day), TIMES_LISTED)
    own = queries.attempt(tx, reader.id, str(day))
    quicker = {
        row: sum(
            other.bot == row.bot and (other.seconds or 0) < (row.seconds or 0) for _, other in best
        )
        for _, row in best
    }
    if own and own not in quicker and queries.is_ranked(tx, own):
        best.append((reader.name, own))
        quicker[own] = queries.count_quicker(tx, own)
    return [
        PuzzleTime(
            quicker[row] + 1,
            name,
            bool(row.bot),
            row.player_id == reader.id,
            PuzzleScore.of(row),
        )
        for name, row in best
        if viewer.sees(row.player_id)
    ]
