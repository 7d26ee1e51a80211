"""What a server does for competitions with nobody asking: remind, start, pair, forfeit, end.

Any server may do any step. It looks without locks, then decides again under them.
"""

import math
from functools import partial
from typing import NamedTuple

from sshgame.backend.accounts.player_data import erase_if_unused_guest
from sshgame.backend.competition import lifecycle
from sshgame.backend.competition.pairing import Field, carry_out, plan
from sshgame.backend.competition.queries import competitions
from sshgame.backend.competition.queries.competitions import COMPETITIONS, CompetitionRow
from sshgame.backend.competition.recurring import read_recurring
from sshgame.backend.competition.start import MAX_DAYS_AHEAD
from sshgame.backend.competition.terms import MIN_LEAGUE_ENTRANTS, CompetitionTerms
from sshgame.backend.competition.view import find_competition
from sshgame.backend.core.context import LOBBY_LOCK, Context, TransactionContext
from sshgame.backend.core.hooks import CLEAN_UP, SERVER_STARTED, TICK
from sshgame.backend.core.tasks import Refresher
from sshgame.backend.match.actions import resign
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.backend.match.registry import MatchRegistry
from sshgame.durations import DAY
from sshgame.store import Transaction

LOOK_AT_LEAST_EVERY = 60.0
"""Seconds. A start is by the wall clock, which may be set, and a notification may be lost."""


class _Due(NamedTuple):
    codes: list[str]
    """The competitions that have a step to be stored."""
    resign: list[tuple[str, int]]
    recurring: list[tuple[str, CompetitionTerms]]
    quiet_seconds: float
    """How long nothing else will fall due, unless the store changes."""


COMPETITIONS_REMOVED_AT_ONCE = 20


class CompetitionRunner:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._matches = context.shared(MatchRegistry)
        self._refresher = Refresher(context.tasks, self._run)
        self._look_at = -math.inf
        self._settings = context.settings
        context.pubsub.subscribe(COMPETITIONS, self._refresher.request)

    def tick(self) -> None:
        """Do what is due, in the background."""
        context = self._context
        reloaded = context.settings is not self._settings
        if reloaded or context.system_clock.monotonic() >= self._look_at:
            self._refresher.request()

    async def _run(self) -> None:
        context = self._context
        self._look_at, self._settings = -math.inf, context.settings
        txc = await context.for_transaction()
        due = await context.database.slow_read(lambda tx: _find_due(tx, txc))
        for occurrence, terms in due.recurring:
            await context.database.write(partial(_recur, txc=txc, key=occurrence, terms=terms))
        for code in due.codes:
            txc = await context.for_transaction()
            await context.database.write(partial(self._advance, txc=txc, code=code))
        for match_id, seat in due.resign:
            async with self._matches.open(match_id) as live:
                await live.apply(partial(_resign_if_unfinished, seat=seat))
        if due.codes:
            self._refresher.request()
        self._look_at = context.system_clock.monotonic() + due.quiet_seconds

    def _advance(self, tx: Transaction, txc: TransactionContext, code: str) -> None:
        tx.lock(LOBBY_LOCK)
        row = find_competition(tx, code, lock=True)
        if row.state == competitions.OPEN:
            _advance_open(tx, txc, row)
        elif row.state == competitions.RUNNING:
            field = Field(tx, txc, row)
            steps = plan(field)
            if steps.finished:
                lifecycle.finish(tx, txc, row)
            elif steps.needs_writing:
                carry_out(tx, txc, field, steps)
            elif row.changed and not steps.resign:
                competitions.update(tx, code, changed=0)


def _find_due(tx: Transaction, txc: TransactionContext) -> _Due:
    wall = txc.system_clock.wall(tx)
    codes, resignations, next_at = [], [], wall + LOOK_AT_LEAST_EVERY
    for row in competitions.unfinished(tx):
        if row.state == competitions.OPEN:
            next_at = min(next_at, _open_until(row))
            if _open_until(row) <= wall:
                codes.append(row.code)
            continue
        # A live one depends on who is connected, of which nothing tells.
        live = not TimeControl.parse(row.clock).slow
        if live or row.changed:
            next_at = wall
            steps = plan(Field(tx, txc, row))
            resignations += steps.resign
            if steps.needs_writing or not (live or steps.resign):
                codes.append(row.code)
    return _Due(codes, resignations, _missing_occurrences(tx, txc, wall), next_at - wall)


def _open_until(row: CompetitionRow) -> float:
    """Return when an open competition next needs a step."""
    if row.starts_at is not None:
        return row.starts_at - (0 if row.reminded else lifecycle.REMINDER_SECONDS)
    return row.created_at + (MAX_DAYS_AHEAD * DAY if row.organiser_id else 0)


def _advance_open(tx: Transaction, txc: TransactionContext, row: CompetitionRow) -> None:
    wall = txc.system_clock.wall(tx)
    if _open_until(row) > wall:
        return
    if row.starts_at is None:
        lifecycle.cancel(tx, txc, row, "Its organiser never started it.")
    elif row.starts_at > wall:
        lifecycle.remind(tx, txc, row)
    elif row.format == competitions.LEAGUE and row.entrants < MIN_LEAGUE_ENTRANTS:
        lifecycle.cancel(tx, txc, row, f"A league needs {MIN_LEAGUE_ENTRANTS} entrants.")
    else:
        lifecycle.start(tx, txc, row)


def _missing_occurrences(
    tx: Transaction, txc: TransactionContext, wall: float
) -> list[tuple[str, CompetitionTerms]]:
    missing = []
    for text in txc.settings.competitions:
        recurring = read_recurring(txc.settings, text)
        start = recurring.next_start(wall)
        key, terms = recurring.occurrence(start)
        if start - wall <= recurring.opens_before and not competitions.has_occurrence(tx, key):
            missing.append((key, terms))
    return missing


def _recur(tx: Transaction, txc: TransactionContext, key: str, terms: CompetitionTerms) -> None:
    tx.lock(LOBBY_LOCK)
    if not competitions.has_occurrence(tx, key):
        lifecycle.create(tx, txc, terms, None, key)


def _resign_if_unfinished(snapshot: Snapshot, now: float, seat: int) -> Snapshot:
    return snapshot if snapshot.match.outcome else resign(snapshot, seat, now)


@SERVER_STARTED.subscribe
def _start(context: Context) -> None:
    context.shared(CompetitionRunner)


@TICK.subscribe
async def _tick(context: Context) -> None:
    context.shared(CompetitionRunner).tick()


@CLEAN_UP.subscribe
def _remove_old_competitions(tx: Transaction, txc: TransactionContext) -> None:
    wall, days = txc.system_clock.wall(tx), txc.settings.keep_matches_days
    before = wall - days * DAY if days else 0
    unplayed_before = wall - lifecycle.ORGANISED.kept_days * DAY
    for player_id in competitions.remove_finished(
        tx, before, unplayed_before, COMPETITIONS_REMOVED_AT_ONCE
    ):
        erase_if_unused_guest(tx, player_id)
