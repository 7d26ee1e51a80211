"""Each day's puzzle: made ahead or when first asked for, and stored before it is shown."""

import asyncio
import re
import secrets
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

import msgspec

from sshgame.ai import ThinkingFailed
from sshgame.backend.core.context import Context
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.hooks import TICK
from sshgame.backend.core.work.work import Work
from sshgame.games import quoted
from sshgame.games.puzzle.puzzle import Puzzle
from sshgame.store import Transaction

EARLIER_PUZZLE_DAYS = 30
SEED_BITS = 128
FIRST_LOOK_AHEAD, LOOK_AHEAD_INTERVAL = 60, 600
"""Seconds. The first waits until the players of a restarted server are back."""
BEING_MADE = (
    "That day's puzzle has to be made first, which can take a minute. "
    "Your time starts when you see it."
)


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
        self._look_ahead_at = context.system_clock.monotonic() + FIRST_LOOK_AHEAD

    def tick(self) -> None:
        """A hard puzzle takes seconds to make. A server with nobody on it starts no worker."""
        context, now = self._context, self._context.system_clock.monotonic()
        if now >= self._look_ahead_at and context.heartbeat.has_sessions():
            self._look_ahead_at = now + LOOK_AHEAD_INTERVAL
            context.tasks.spawn(self._make_ahead())

    async def _make_ahead(self) -> None:
        work = self._context.own_work
        today = day_at(await work.look_up(self._context.system_clock.wall))
        for day in (today, today + timedelta(1)):
            await self.get(day, work)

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
            # An earlier making may have ended while this caller's look-up was on its way back.
            if await context.database.read(lambda tx: stored_puzzle(tx, day)):
                return
            seed = secrets.randbits(SEED_BITS)
            puzzle = await context.pool.make_puzzle(grade_for(day), seed, work.owner)
            content = msgspec.json.encode(puzzle).decode()
            # Another server may have been quicker, and then its puzzle stands.
            sql = "INSERT INTO puzzles VALUES (?, ?) ON CONFLICT DO NOTHING"
            await context.database.write(lambda tx: tx.run(sql, str(day), content))
        except ThinkingFailed as error:
            raise _not_made() from error
        finally:
            self._making.pop(day).set()


@TICK.subscribe
async def _tick(context: Context) -> None:
    context.shared(PuzzleSupply).tick()


def _not_made() -> Refusal:
    return Refusal(RefusalCode.LIMIT, "The puzzle could not be made just now. Try again.")
