"""Each day's puzzle: made when it is first asked for, and stored before it is shown."""

import asyncio
import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

import msgspec

from sshgame.ai import ThinkingFailed
from sshgame.backend.core.context import Context
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.work.work import Work
from sshgame.games import quoted
from sshgame.games.puzzle.puzzle import Puzzle
from sshgame.store import Transaction

EARLIER_PUZZLE_DAYS = 30
SEED_BITS = 128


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


def stored_puzzle(tx: Transaction, day: date) -> Puzzle | None:
    content = tx.value("SELECT content FROM puzzles WHERE day = ?", str(day))
    return msgspec.json.decode(content, type=Puzzle) if content else None


class PuzzleSupply:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._making: dict[date, asyncio.Event] = {}

    async def get(self, day: date, work: Work) -> Puzzle:
        """Return the day's puzzle. Raises Refusal if it cannot be made or stored."""
        if puzzle := await work.look_up(lambda tx: stored_puzzle(tx, day)):
            return puzzle
        with work.request():
            if day not in self._making:
                self._making[day] = asyncio.Event()
                # Not cancelled with its connection, since others may be waiting for it too.
                self._context.tasks.spawn(self._make(day, work))
            async with work.cancellable():
                await self._making[day].wait()
        if puzzle := await work.look_up(lambda tx: stored_puzzle(tx, day)):
            return puzzle
        raise _not_made()

    async def _make(self, day: date, work: Work) -> None:
        context = self._context
        try:
            seed = context.random.getrandbits(SEED_BITS)
            puzzle = await context.pool.make_puzzle(grade_for(day), seed, work.owner)
            content = msgspec.json.encode(puzzle).decode()
            # Another server may have been quicker, and then its puzzle stands.
            sql = "INSERT INTO puzzles VALUES (?, ?) ON CONFLICT DO NOTHING"
            await context.database.write(lambda tx: tx.run(sql, str(day), content))
        except ThinkingFailed as error:
            raise _not_made() from error
        finally:
            self._making.pop(day).set()


def _not_made() -> Refusal:
    return Refusal(RefusalCode.LIMIT, "The puzzle could not be made just now. Try again.")
