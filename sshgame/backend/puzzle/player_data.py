"""A player's puzzles as stored data: shown to them, handed to a linked account, and expired."""

from datetime import timedelta

from sshgame.backend.accounts.player_data import PlayerData, declare
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.hooks import CLEAN_UP
from sshgame.backend.core.records import Record
from sshgame.backend.puzzle import queries
from sshgame.backend.puzzle.days import day_at, earliest_day
from sshgame.backend.puzzle.queries import AttemptRow
from sshgame.backend.puzzle.streaks import add_run, latest_run
from sshgame.backend.puzzle.views import hints_given
from sshgame.store import Transaction


def _export(tx: Transaction, player_id: int, wall: float) -> Record:
    streak = latest_run(tx, player_id)
    record = {
        "streak": streak
        and {"from": streak.first_day, "to": streak.last_day, "longest": streak.longest},
        "attempts": [
            {
                "date": row.day,
                "seconds": row.seconds,
                "on_its_day": bool(row.on_its_day),
                "hints": len(hints_given(row)),
                "wrong_answers": row.wrong_answers,
                "bot": bool(row.bot),
                "draft": row.draft,
                "pencil": row.pencil,
            }
            for row in queries.attempts_of(tx, player_id)
        ],
    }
    return {"puzzles": record}


def _merge(tx: Transaction, heir_id: int, player_id: int) -> None:
    """Of two attempts at one day, a solved one stands, and otherwise the one opened first."""

    def precedence(row: AttemptRow) -> tuple[bool, bool, float]:
        return not row.on_its_day, row.seconds is None, row.opened_time

    for row in queries.attempts_of(tx, player_id):
        own = queries.attempt(tx, heir_id, row.day)
        if own is None or precedence(row) < precedence(own):
            queries.save_attempt(tx, row._replace(player_id=heir_id))
    if streak := queries.streak_of(tx, player_id):
        add_run(tx, streak._replace(player_id=heir_id))


@CLEAN_UP.subscribe
def _remove_old_puzzles(tx: Transaction, txc: TransactionContext) -> None:
    wall = txc.system_clock.wall(tx)
    # A day late, so that a request that began before midnight still finds its puzzle.
    oldest = str(earliest_day(day_at(wall)) - timedelta(1))
    tx.run("DELETE FROM puzzle_attempts WHERE day < ?", oldest)
    tx.run("DELETE FROM puzzles WHERE day < ?", oldest)


declare(
    PlayerData(
        name="puzzle",
        deleted=["puzzle_attempts.player_id", "puzzle_streaks.player_id"],
        merge=_merge,
        export=_export,
    )
)
