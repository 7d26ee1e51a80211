"""What the operator can do to any competition. Results are plain data, printed as they are."""

from collections.abc import Callable
from functools import partial

from sshgame.backend.competition import entries, lifecycle
from sshgame.backend.competition.allowed import (
    check_extend,
    check_finish,
    check_start,
    check_unfinished,
)
from sshgame.backend.competition.following import reading_now
from sshgame.backend.competition.queries import competitions
from sshgame.backend.competition.view import (
    Competition,
    CompetitionSummary,
    find_competition,
    read_competition,
)
from sshgame.backend.core.context import LOBBY_LOCK, Context
from sshgame.backend.core.records import Record, command, reads
from sshgame.dates import timestamp
from sshgame.store import Transaction


@reads("competitions")
def _competitions(tx: Transaction, context: Context) -> list[Record]:
    """Return those that have not ended, private ones too."""
    reading = reading_now(context, tx)
    rows = competitions.unfinished(tx)
    return [_record(CompetitionSummary.of(row, reading)) for row in rows]


@reads("competition")
def _with_standings(tx: Transaction, context: Context, code: str) -> Record:
    found = read_competition(tx, find_competition(tx, code), reading_now(context, tx))
    return _record(found.summary) | {
        "standings": [
            {
                "place": row.place,
                "earned_no_place": found.earned_no_place(row),
                "name": row.player.name,
                "bot": row.player.bot,
                "status": row.status.value,
                "points": row.points,
                "played": row.played,
            }
            for row in found.standings
        ]
    }


@command("start_competition")
async def _start(context: Context, code: str) -> Record:
    return await _change(context, code, check_start, lifecycle.start)


@command("cancel_competition")
async def _cancel(context: Context, code: str) -> Record:
    return await _change(context, code, check_unfinished, lifecycle.cancel)


@command("finish_competition")
async def _finish(context: Context, code: str) -> Record:
    return await _change(context, code, check_finish, lifecycle.finish)


@command("extend_competition")
async def _extend(context: Context, code: str, minutes: float) -> Record:
    return await _change(context, code, check_extend, partial(lifecycle.extend, minutes=minutes))


@command("remove_entrant")
async def _remove(context: Context, code: str, name: str) -> Record:
    """Unlike the organiser, the operator may do this after the end."""
    remove = partial(entries.remove, name=name, by_organiser=False)
    return await _change(context, code, lambda _: None, remove)


async def _change(
    context: Context, code: str, check: Callable[[Competition], None], change: lifecycle.Step
) -> Record:
    """Raises Refusal for a wrong code, or for what the organiser would be refused."""
    txc = await context.for_transaction()

    def work(tx: Transaction) -> Record:
        tx.lock(LOBBY_LOCK)
        row = find_competition(tx, code, lock=True)
        check(read_competition(tx, row, reading_now(context, tx)))
        change(tx, txc, row)
        return _with_standings(tx, context, code)

    return await context.database.write(work)


def _record(summary: CompetitionSummary) -> Record:
    return {
        "code": summary.code,
        "name": summary.name,
        "format": summary.format.value,
        "state": summary.state.value,
        "cancelled": summary.cancelled,
        "game": summary.config.game.name,
        "options": dict(summary.config.options),
        "clock": str(summary.config.clock),
        "minutes": summary.minutes,
        "private": not summary.public,
        "organiser": summary.organiser,
        "entrants": summary.entrants,
        "starts": timestamp(summary.starts_at),
    }
