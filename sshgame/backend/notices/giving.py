"""Giving a player a notice, inside the transaction that stores what it tells of."""

from sshgame.backend.core.codes import new_id
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.notices import queries as notices
from sshgame.backend.notices.notice import STANDING_KINDS, NoticeKind
from sshgame.backend.notices.queries import NoticeRow
from sshgame.store import Transaction

NAME = notices.NAME
MAX_OF_ONE_KIND = 30
"""For each kind apart, so that mentions never push out a result."""
NOTICES_KEPT_DAYS = 30


def give_notice(
    tx: Transaction,
    txc: TransactionContext,
    player_id: int,
    kind: NoticeKind,
    subject: str,
    text: str,
    *,
    other_id: int | None = None,
    due_time: float | None = None,
) -> None:
    """Tell the player on every connection, or when they next come.

    It replaces their notice of the same kind and subject. `text` is whole sentences, free of
    control characters and of chat, since it is logged. To name a player, write NAME and give
    `other_id`: the notice then follows a new name, and is erased with that player. With
    `due_time` it waits until that play time.
    """
    wall = txc.system_clock.wall(tx)
    notices.put(
        tx, NoticeRow(new_id(), player_id, kind.value, subject, other_id, text, wall, due_time)
    )
    # The limits on matches and on challenges bound the standing ones.
    if kind not in STANDING_KINDS:
        notices.keep_newest(tx, player_id, kind.value, MAX_OF_ONE_KIND)


def withdraw_notices(
    tx: Transaction, subject: str, *kinds: NoticeKind, player_id: int | None = None
) -> None:
    """Take back those that are no longer true: from one player, or by default from all."""
    notices.remove_about(tx, subject, [kind.value for kind in kinds], player_id)
