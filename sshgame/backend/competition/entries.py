"""Entering a competition and being taken out of it. Callers hold LOBBY_LOCK and its own lock."""

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.names import name_key
from sshgame.backend.competition.notices import Removed, tell
from sshgame.backend.competition.queries import competitions, departures, entrants
from sshgame.backend.competition.queries.competitions import CompetitionRow
from sshgame.backend.competition.queries.entrants import ACTIVE, REMOVED, EntrantRow
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.notices.giving import withdraw_notices
from sshgame.backend.notices.notice import NoticeKind
from sshgame.store import Transaction

ENTERED_AT_ONCE = 10


def enter(tx: Transaction, txc: TransactionContext, row: CompetitionRow, caller: Caller) -> None:
    """Enter, end a pause, or only have the matches come to this connection. Raises Refusal."""
    player_id, wall = caller.player.id, txc.system_clock.wall(tx)
    if own := entrants.of_player(tx, row.code, player_id):
        again = own._replace(status=ACTIVE, session_id=caller.id, entered_at=wall)
        if own.status != ACTIVE:
            again = again._replace(free_time=txc.play_time)
            withdraw_notices(tx, row.code, NoticeKind.COMPETITION, player_id=player_id)
            competitions.announce(tx, row.code)
        entrants.replace(tx, own, again)
        return
    if len(entrants.unfinished_codes_of(tx, player_id)) >= ENTERED_AT_ONCE:
        raise Refusal(
            RefusalCode.LIMIT, f"A player may be in {ENTERED_AT_ONCE} competitions at a time."
        )
    number = entrants.next_number(tx, row.code)
    new = EntrantRow(row.code, number, player_id, int(caller.bot), session_id=caller.id)
    entrants.add(tx, new._replace(entered_at=wall, free_time=txc.play_time))
    competitions.announce(tx, row.code)


def withdraw(tx: Transaction, row: CompetitionRow, player_id: int) -> None:
    if own := entrants.of_player(tx, row.code, player_id):
        departures.withdraw(tx, row, own)


def remove(tx: Transaction, txc: TransactionContext, row: CompetitionRow, name: str) -> str:
    """Return the name as it is written. Raises Refusal if no entrant has it."""
    key = name_key(name)
    for entrant in entrants.of_competition(tx, row.code):
        if entrant.player_id and entrant.name and name_key(entrant.name) == key:
            entrants.replace(tx, entrant, entrant._replace(status=REMOVED))
            competitions.update(tx, row.code, changed=1)
            competitions.announce(tx, row.code)
            if entrant.status != REMOVED:
                tell(tx, txc, row, entrant.player_id, Removed(row.name, row.format))
            return entrant.name
    raise Refusal(RefusalCode.ILLEGAL, f"Nobody of that name is in that {row.format}.")
