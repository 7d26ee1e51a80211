"""Giving a player a notice, releasing those that are due, logging the new and removing the old."""

import logging

from sshgame.backend.accounts.player_data import PlayerData, declare
from sshgame.backend.core.codes import new_id
from sshgame.backend.core.context import Context, TransactionContext
from sshgame.backend.core.hooks import CLEAN_UP, TICK
from sshgame.backend.core.records import Record
from sshgame.backend.notices import queries
from sshgame.backend.notices.notice import (
    STANDING_KINDS,
    Notice,
    NoticeFact,
    NoticeKind,
    may_be_told,
    read_notices,
)
from sshgame.backend.notices.queries import NoticeRow
from sshgame.backend.visibility.rule import read_viewer
from sshgame.dates import timestamp
from sshgame.durations import DAY
from sshgame.store import Transaction

MAX_OF_ONE_KIND = 30
"""For each kind apart, so that mentions never push out a result."""
NOTICES_KEPT_DAYS = 30
log = logging.getLogger(__name__)

LOGGED_PER_TICK = 200


def give_notice(
    tx: Transaction,
    txc: TransactionContext,
    player_id: int,
    subject: str,
    fact: NoticeFact,
    *,
    other_id: int | None = None,
    due_time: float | None = None,
) -> None:
    """Tell the player on every connection, or when they next come, if this transaction commits.

    It replaces their notice of the same kind and subject. `other_id` is the player whom it names or
    quotes, so that blocks, mutes, a new name and erasure apply. With `due_time` it waits until that
    play time.
    """
    kind, wall = fact.kind, txc.system_clock.wall(tx)
    if not may_be_told(read_viewer(tx, player_id), kind, other_id):
        return
    queries.put(
        tx,
        NoticeRow(
            new_id(), player_id, kind.value, subject, other_id, fact.stored(), wall, due_time
        ),
    )
    # The limits on matches and on challenges bound the standing ones.
    if kind not in STANDING_KINDS:
        queries.keep_newest(tx, player_id, kind.value, MAX_OF_ONE_KIND)


def withdraw_notices(
    tx: Transaction, subject: str, *kinds: NoticeKind, player_id: int | None = None
) -> None:
    """Take back those that are no longer true: from one player, or by default from all."""
    queries.remove_about(tx, subject, [kind.value for kind in kinds], player_id)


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
    queries.remove(tx, "made_at < ?", txc.system_clock.wall(tx) - NOTICES_KEPT_DAYS * DAY)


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
