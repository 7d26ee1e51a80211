"""Giving out the notices that are due, logging the new ones, and removing the old."""

import logging

from sshgame.backend.accounts.player_data import PlayerData, declare
from sshgame.backend.core.context import Context, TransactionContext
from sshgame.backend.core.hooks import CLEAN_UP, TICK
from sshgame.backend.core.records import Record
from sshgame.backend.notices import queries
from sshgame.backend.notices.giving import NOTICES_KEPT_DAYS
from sshgame.backend.notices.notice import Notice, may_be_told, read_notices
from sshgame.backend.visibility.rule import read_viewer
from sshgame.dates import timestamp
from sshgame.durations import DAY
from sshgame.store import Transaction

log = logging.getLogger(__name__)

LOGGED_PER_TICK = 200


@TICK.subscribe
async def release_and_log_notices(context: Context) -> None:
    """Raises CannotSave. A notice is logged by one server, and only once it is stored."""
    txc = await context.for_transaction()
    if await context.database.read(lambda tx: queries.need_upkeep(tx, txc.play_time)):
        for fields in await context.database.write(lambda tx: _release(tx, txc)):
            log.info("notice", extra={"fields": fields})


def _release(tx: Transaction, txc: TransactionContext) -> list[dict[str, object]]:
    tx.lock("notices")
    queries.release_due(tx, txc.play_time, txc.system_clock.wall(tx))
    events: list[dict[str, object]] = []
    for row in queries.take_unlogged(tx, LOGGED_PER_TICK):
        recipient = queries.recipient(tx, row.player_id)
        viewer = read_viewer(tx, row.player_id)
        if recipient is None or not may_be_told(viewer, row.kind, row.other_id):
            continue
        events.append(
            {
                "player": recipient.name,
                "login": recipient.login,
                "away": not recipient.present,
                "kind": row.kind,
                "text": Notice.of(row, viewer).text,
            }
        )
    return events


@CLEAN_UP.subscribe
def _remove_old_notices(tx: Transaction, txc: TransactionContext) -> None:
    queries.remove_older(tx, txc.system_clock.wall(tx) - NOTICES_KEPT_DAYS * DAY)


def _export(tx: Transaction, player_id: int, wall: float) -> Record:
    return {
        "notices": [
            {"kind": notice.kind.value, "text": notice.text, "made": timestamp(notice.made_at)}
            for notice in read_notices(tx, player_id, read_viewer(tx, player_id))
        ],
    }


declare(
    PlayerData(
        name="notices",
        handled=["player_notices.player_id", "player_notices.other_id"],
        erase=queries.erase_player,
        merge=queries.inherit,
        export=_export,
    )
)
