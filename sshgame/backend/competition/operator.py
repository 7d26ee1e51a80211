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
from sshgame.backend.core.records import Record, query
from sshgame.dates import timestamp
from sshgame.store import Transaction


class OperatorCompetitions:
    """Every method raises Refusal for a wrong code, or for what the organiser would be refused."""

    def __init__(self, context: Context) -> None:
        self._context = context

    @query
    async def competitions(self) -> list[Record]:
        """Return those that have not ended, private ones too."""

        def read(tx: Transaction) -> list[Record]:
            reading = reading_now(self._context, tx)
            rows = competitions.unfinished(tx)
            return [_record(CompetitionSummary.of(row, reading)) for row in rows]

        return await self._context.database.slow_read(read)

    @query
    async def competition(self, code: str) -> Record:
        return await self._context.database.slow_read(lambda tx: self._with_standings(tx, code))

    async def start_competition(self, code: str) -> Record:
        return await self._change(code, check_start, lifecycle.start)

    async def cancel_competition(self, code: str) -> Record:
        return await self._change(code, check_unfinished, lifecycle.cancel)

    async def finish_competition(self, code: str) -> Record:
        return await self._change(code, check_finish, lifecycle.finish)

    async def extend_competition(self, code: str, minutes: float) -> Record:
        return await self._change(code, check_extend, partial(lifecycle.extend, minutes=minutes))

    async def remove_entrant(self, code: str, name: str) -> Record:
        """Unlike the organiser, the operator may do this after the end."""
        remove = partial(entries.remove, name=name, by_organiser=False)
        return await self._change(code, lambda _: None, remove)

    async def _change(
        self,
        code: str,
        check: Callable[[Competition], None],
        change: lifecycle.Step,
    ) -> Record:
        txc = await self._context.for_transaction()

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            row = find_competition(tx, code, lock=True)
            check(read_competition(tx, row, reading_now(self._context, tx)))
            change(tx, txc, row)
            return self._with_standings(tx, code)

        return await self._context.database.write(work)

    def _with_standings(self, tx: Transaction, code: str) -> Record:
        found = read_competition(tx, find_competition(tx, code), reading_now(self._context, tx))
        return _record(found.summary) | {
            "standings": [
                {
                    "place": row.place,
                    "name": row.player.name,
                    "bot": row.player.bot,
                    "status": row.status.value,
                    "points": row.points,
                    "played": row.played,
                }
                for row in found.standings
            ]
        }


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
