"""What a session can do with the daily puzzle."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.summary import labelled
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.core.quotas import REPEATS, STORAGE
from sshgame.backend.puzzle import queries
from sshgame.backend.puzzle.days import PuzzleSupply, day_at, read_day, stored_puzzle
from sshgame.backend.puzzle.notes import PuzzleNotes, UnsavedNotes
from sshgame.backend.puzzle.queries import AttemptRow, StreakRow
from sshgame.backend.puzzle.streaks import add_run, read_streak
from sshgame.backend.puzzle.views import (
    PuzzleCalendar,
    PuzzleScore,
    PuzzleTime,
    PuzzleView,
    hints_given,
    read_calendar,
    read_times,
    seconds_taken,
)
from sshgame.backend.talk.news import NewsFact, TalkKind, add_news
from sshgame.durations import stopwatch
from sshgame.games.puzzle.puzzle import Draft, Puzzle, read_answer
from sshgame.store import Transaction

MIDNIGHT_GRACE = 3600
"""For so many seconds after midnight, a puzzle that was opened on its day still counts."""

Day = str | date | None
"""As it was typed, or from a view. None is today."""
Change = Callable[[Puzzle, AttemptRow, float], AttemptRow]
"""Given an unsolved attempt and the play time, it returns the attempt to store."""


class Solved(NewsFact, frozen=True, tag="puzzle solved"):
    kind = TalkKind.PUZZLE
    seconds: float
    bot: bool

    def words(self, name: str, other: str) -> str:
        return (
            f"{labelled(name, bot=self.bot)} solved the daily puzzle in {stopwatch(self.seconds)}"
        )


class Puzzles:
    """Every method raises Refusal for a day with no puzzle, or if the store is unavailable."""

    def __init__(self, caller: Caller) -> None:
        self._context = caller.context
        self._caller = caller
        self._supply = caller.context.shared(PuzzleSupply)
        self._notes = caller.context.shared(UnsavedNotes)
        self._pencil_charged: dict[date, int] = {}

    async def is_made(self, day: Day = None) -> bool:
        """Return False if `open` must first have it made. No clock is started."""
        return await self._caller.work.look_up(
            lambda tx: stored_puzzle(tx, read_day(day, self._today(tx))) is not None
        )

    def seconds_so_far(self, view: PuzzleView) -> float:
        return view.score.seconds + self._context.play_time.now() - view.read_at

    async def open(self, day: Day = None) -> PuzzleView:
        """Return the puzzle. The player's time runs from the first call."""
        return (await self._change(day, lambda puzzle, row, now: row))[1]

    async def solve(self, move: str, day: Day = None) -> tuple[bool, PuzzleView]:
        """Return whether the fleet is right. One that is not a legal fleet is refused, free."""
        with rules_errors_as_refusals():
            layout = read_answer(move)

        def hand_in(puzzle: Puzzle, row: AttemptRow, now: float) -> AttemptRow:
            if layout == puzzle.answer:
                return row._replace(seconds=seconds_taken(row, now))
            return row._replace(wrong_answers=row.wrong_answers + 1)

        with self._context.quotas.spend(REPEATS, self._caller.work.owner, "puzzle answer"):
            puzzle, view = await self._change(await self._day_in_hand(day), hand_in)
        return layout == puzzle.answer, view

    async def hint(self, day: Day = None, draft: Draft = ()) -> PuzzleView:
        """Add the next hint, passing over ships that are placed rightly. Refused with none left."""

        def give(puzzle: Puzzle, row: AttemptRow, now: float) -> AttemptRow:
            left = [n for n in range(len(puzzle.hints)) if n not in hints_given(row)]
            if not left:
                raise Refusal(
                    RefusalCode.ILLEGAL, "You have had every hint. The last step is yours."
                )
            placed = {ship for ship, place in enumerate(draft) if place == puzzle.answer[ship]}
            number = next((n for n in left if puzzle.hints[n].ship not in placed), left[0])
            return row._replace(hints=f"{row.hints} {number}".strip())

        return (await self._change(await self._day_in_hand(day), give))[1]

    def save_notes(self, day: date, notes: PuzzleNotes) -> None:
        """They are stored within a second or so. Raises nothing."""
        self._notes.keep(self._caller.player.id, day, notes)
        grown = len(notes.pencil) - self._pencil_charged.get(day, 0)
        if grown > 0:
            self._pencil_charged[day] = len(notes.pencil)
            self._context.quotas.count(STORAGE, self._caller.work.owner, times=grown)

    async def calendar(self) -> PuzzleCalendar:
        """Return the days that can be played, and the streak. No clock is started."""
        player_id, now = self._caller.player.id, self._context.play_time.now()
        return await self._caller.work.look_up(
            lambda tx: read_calendar(tx, player_id, self._today(tx), now)
        )

    async def times(self, day: Day = None) -> list[PuzzleTime]:
        """Return the times of those who solved it on its day. No clock is started."""
        player, viewer = self._caller.player, self._caller.viewer
        return await self._caller.work.look_up(
            lambda tx: read_times(tx, read_day(day, self._today(tx)), player, viewer)
        )

    def _today(self, tx: Transaction) -> date:
        return day_at(self._context.system_clock.wall(tx))

    async def _day_in_hand(self, day: Day) -> Day:
        """With none named, it is yesterday if that is unsolved and today's is unopened."""

        def look_up(tx: Transaction) -> date:
            player_id, today = self._caller.player.id, self._today(tx)
            yesterday = today - timedelta(1)
            earlier = queries.attempt(tx, player_id, str(yesterday))
            unsolved = earlier is not None and earlier.seconds is None
            return (
                yesterday if unsolved and not queries.attempt(tx, player_id, str(today)) else today
            )

        return await self._caller.work.look_up(look_up) if day is None else day

    def _is_current(self, tx: Transaction, row: AttemptRow, now: float) -> bool:
        wall = self._context.system_clock.wall(tx)
        grace = min(now - row.opened_time, MIDNIGHT_GRACE)
        return row.day in (str(day_at(wall)), str(day_at(wall - grace)))

    async def _change(self, wanted: Day, change: Change) -> tuple[Puzzle, PuzzleView]:
        caller = self._caller
        day = read_day(wanted, await caller.work.look_up(self._today))
        puzzle = await self._supply.get(day, caller.work)
        unsaved = self._notes.get(caller.player.id, day)

        def store(tx: Transaction, txc: TransactionContext) -> PuzzleView:
            stored = queries.attempt(tx, caller.player.id, str(day))
            row = stored or AttemptRow(caller.player.id, str(day), txc.play_time)
            if row.seconds is None:
                # A program that has seen the puzzle may have solved it, whoever hands it in.
                row = change(puzzle, row._replace(bot=int(row.bot or caller.bot)), txc.play_time)
                if row.seconds is not None and self._is_current(tx, row, txc.play_time):
                    row = row._replace(on_its_day=1)
                    self._count_solved(tx, txc, row)
            if row != stored:
                queries.save_attempt(tx, row)
            return self._view(tx, puzzle, row, txc.play_time)

        view = await caller.transact(store)
        return puzzle, replace(view, notes=unsaved) if unsaved else view

    def _count_solved(self, tx: Transaction, txc: TransactionContext, row: AttemptRow) -> None:
        eve = queries.attempt(tx, row.player_id, str(date.fromisoformat(row.day) - timedelta(1)))
        # The stored run must not be replaced while the day before may still join the two.
        may_join = eve and eve.seconds is None and self._is_current(tx, eve, txc.play_time)
        if not (may_join and queries.streak_of(tx, row.player_id)):
            add_run(tx, StreakRow(row.player_id, row.day, row.day, 1))
        solved = Solved(PuzzleScore.of(row).seconds, bool(row.bot))
        # Guests cost nothing to make, so their lines could fill the feed.
        if not self._caller.player.guest and solved.seconds >= queries.least_seconds(row.day):
            add_news(tx, txc, solved, player_id=row.player_id)

    def _view(self, tx: Transaction, puzzle: Puzzle, row: AttemptRow, now: float) -> PuzzleView:
        score = PuzzleScore.of(row, now)
        ranked = score.on_its_day and queries.is_ranked(tx, row)
        given = tuple(puzzle.hints[number] for number in hints_given(row))
        return PuzzleView(
            day=date.fromisoformat(row.day),
            is_current=self._is_current(tx, row, now),
            grade=puzzle.grade,
            rounds=puzzle.rounds,
            hints=puzzle.hints if score.solved else given,
            notes=PuzzleNotes.of(row),
            score=score,
            answer=puzzle.answer if score.solved else None,
            rank=queries.count_quicker(tx, row) + 1 if ranked else None,
            streak=read_streak(tx, row.player_id, self._today(tx)),
            read_at=now,
        )
