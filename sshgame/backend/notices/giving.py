"""Giving a player a notice, inside the transaction that stores what it tells of."""

from sshgame.backend.core.codes import new_id
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.notices import queries
from sshgame.backend.notices.notice import STANDING_KINDS, NoticeFact, NoticeKind, may_be_told
from sshgame.backend.notices.queries import NoticeRow
from sshgame.backend.visibility.rule import read_viewer
from sshgame.store import Transaction

MAX_OF_ONE_KIND = 30
"""For each kind apart, so that mentions never push out a result."""
NOTICES_KEPT_DAYS = 30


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
    """Tell the player on every connection, or when they next come.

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
