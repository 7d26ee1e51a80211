"""Adding an item of news, inside the transaction that makes it true."""

from enum import StrEnum

from sshgame.backend.core.codes import new_id
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.talk import queries as talk
from sshgame.backend.visibility.rule import invisible_among
from sshgame.store import Transaction


class TalkKind(StrEnum):
    CHAT = talk.CHAT
    RESULT = "result"
    PUZZLE = "puzzle"
    COMPETITION = "competition"


def add_news(
    tx: Transaction,
    txc: TransactionContext,
    kind: TalkKind,
    text: str,
    *,
    player_id: int | None = None,
    other_id: int | None = None,
    ending: str = "",
    subject: str | None = None,
) -> None:
    """Add the sentence "PLAYER text OTHER ending", unless it names someone who is invisible.

    Give players by id and never by name, so that renaming, blocks and erasure apply.
    The item takes the place of any earlier one with the same `subject`.
    """
    if invisible_among(tx, (player_id, other_id)):
        return
    if subject:
        talk.remove_subject(tx, subject)
    row = talk.TalkRow(
        id=new_id(),
        number=talk.next_number(tx),
        kind=kind.value,
        player_id=player_id,
        bot=0,
        text=text,
        other_id=other_id,
        ending=ending,
        subject=subject,
        said_at=txc.system_clock.wall(tx),
    )
    talk.add(tx, row)


def withdraw_news(tx: Transaction, subject: str) -> None:
    """Remove the item with this subject, if there is one."""
    talk.remove_subject(tx, subject)
