"""Entering a competition and being taken out of it. Callers hold LOBBY_LOCK and its own lock."""

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.hooks import PLAYER_SHUT_OUT
from sshgame.backend.accounts.names import name_key
from sshgame.backend.competition.lifecycle import award
from sshgame.backend.competition.notices import Removed, tell
from sshgame.backend.competition.queries import competitions, entrants
from sshgame.backend.competition.queries.competitions import CompetitionRow
from sshgame.backend.competition.queries.entrants import ACTIVE, REMOVED, EntrantRow
from sshgame.backend.competition.results import strike_out
from sshgame.backend.competition.view import read_standings
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import Quota
from sshgame.backend.notices.giving import withdraw_notices
from sshgame.backend.notices.notice import NoticeKind
from sshgame.store import Transaction

ENTERED_AT_ONCE = 10
LEAGUE_ENTRIES = Quota("entries", (), size=10_000)
"""An entrant's share of a league's matches, which begin whatever their own quota says."""


def enter(tx: Transaction, txc: TransactionContext, row: CompetitionRow, caller: Caller) -> None:
    """Enter, end a pause, or only have the matches come to this connection. Raises Refusal."""
    player_id, wall = caller.player.id, txc.system_clock.wall(tx)
    caller.has_entry = True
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
    """A server then forfeits what a league still had for them."""
    own = entrants.of_player(tx, row.code, player_id)
    if own is None:
        return
    if row.state == competitions.OPEN:
        entrants.remove(tx, own)
    else:
        status = entrants.PAUSED if row.format == competitions.ARENA else entrants.WITHDRAWN
        entrants.replace(tx, own, own._replace(status=status))
        competitions.update(tx, row.code, changed=1)
    competitions.announce(tx, row.code)


@PLAYER_SHUT_OUT.subscribe
def withdraw_from_all(tx: Transaction, player_id: int) -> None:
    """It takes their locks itself."""
    for code in entrants.unfinished_codes_of(tx, player_id):
        if row := competitions.locked(tx, code):
            withdraw(tx, row, player_id)


def remove(
    tx: Transaction, txc: TransactionContext, row: CompetitionRow, name: str, *, by_organiser: bool
) -> None:
    """After the end, places and trophies follow. Raises Refusal if no entrant has the name."""
    standings = read_standings(tx, row)
    found = next((each for each in standings if _same_name(each.player.name, name)), None)
    if found is None:
        raise Refusal(RefusalCode.ILLEGAL, f"Nobody of that name is in that {row.format}.")
    entrant = entrants.by_number(tx, row.code, found.number)
    if entrant.status == REMOVED:
        return
    entrants.replace(tx, entrant, entrant._replace(status=REMOVED))
    if row.format == competitions.LEAGUE:
        strike_out(tx, row.code, entrant.number)
    if by_organiser and row.state == competitions.RUNNING:
        competitions.update(tx, row.code, organiser_removed=1)
    if row.state == competitions.OVER and not row.cancelled:
        award(tx, txc, row, earlier=standings)
    competitions.update(tx, row.code, changed=1)
    competitions.announce(tx, row.code)
    if entrant.player_id:
        tell(tx, txc, row, entrant.player_id, Removed(row.name, row.format))


def _same_name(shown: str, typed: str) -> bool:
    """What follows # tells apart those who share a name."""
    (name, _, number), (other, _, other_number) = shown.partition("#"), typed.partition("#")
    return name_key(name) == name_key(other) and number == other_number.strip()
