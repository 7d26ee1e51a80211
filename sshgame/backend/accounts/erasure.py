"""Erasing a player, at their own wish or the operator's."""

from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.competition.queries import departures
from sshgame.backend.core.context import LOBBY_LOCK, Context
from sshgame.backend.lobby import queries as seeks
from sshgame.backend.match.actions.resign import abort, resign
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries import match_lists, matches
from sshgame.backend.match.registry import MatchRegistry
from sshgame.store import Transaction


async def erase_player(
    context: Context, registry: MatchRegistry, player_id: int, farewell: str
) -> None:
    """Give up the player's unfinished matches, then erase them. Raises CannotSave."""

    def give_up(snapshot: Snapshot, now: float) -> Snapshot:
        row = snapshot.seat_of(player_id)
        if row is None or snapshot.match.outcome:
            return snapshot
        if not snapshot.can_abort:
            return resign(snapshot, row.seat, now)
        return abort(snapshot, row.seat, now)

    def erase_if_idle(tx: Transaction) -> list[str]:
        tx.lock(LOBBY_LOCK)
        # Or each resignation would make room for a competition's next match.
        departures.withdraw_from_all(tx, player_id)
        unfinished = [listed.header.id for listed in match_lists.unfinished_of(tx, player_id)]
        if not unfinished:
            erase_idle_player(tx, player_id, farewell)
        return unfinished

    while unfinished := await context.database.write(erase_if_idle):
        for match_id in unfinished:
            async with registry.open(match_id) as live:
                await live.apply(give_up)


def erase_idle_player(tx: Transaction, player_id: int, farewell: str) -> None:
    """Erase all that is known of a player with no unfinished match, and end their sessions."""
    tx.lock(LOBBY_LOCK)
    for session in sessions.of_player(tx, player_id):
        sessions.dismiss(tx, session, farewell)
    for seek in seeks.involving(tx, player_id):
        seeks.remove(tx, seek)
    matches.touch_all_of(tx, player_id)
    players.remove(tx, player_id)
    tx.scrub()
