"""What the scheduler does for notices: give out those that are due, and log the new ones."""

import logging

from sshgame.backend.core.context import Context, TransactionContext
from sshgame.backend.notices import queries as notices
from sshgame.backend.notices.notice import Notice
from sshgame.store import Transaction

log = logging.getLogger(__name__)

LOGGED_PER_TICK = 200


async def release_and_log_notices(context: Context) -> None:
    """Raises CannotSave. A notice is logged by one server, and only once it is stored."""
    txc = await context.for_transaction()
    if await context.database.read(lambda tx: notices.need_upkeep(tx, txc.play_time)):
        for fields in await context.database.write(lambda tx: _release(tx, txc)):
            log.info("notice", extra={"fields": fields})


def _release(tx: Transaction, txc: TransactionContext) -> list[dict[str, object]]:
    tx.lock("notices")
    notices.release_due(tx, txc.play_time, txc.system_clock.wall(tx))
    events: list[dict[str, object]] = []
    for row in notices.take_unlogged(tx, LOGGED_PER_TICK):
        recipient = notices.recipient(tx, row.player_id)
        if recipient is None:
            continue
        events.append(
            {
                "player": recipient.name,
                "login": recipient.login,
                "away": not recipient.present,
                "kind": row.kind,
                "text": Notice.of(row).text,
            }
        )
    return events
