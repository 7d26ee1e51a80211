"""A player's matches as stored data. An erased player's stay for the opponents, with no name."""

import json
import math

from sshgame.backend.accounts.hooks import GIVING_UP, PLAYER_RENAMED
from sshgame.backend.accounts.player_data import PlayerData, declare
from sshgame.backend.core.context import Context
from sshgame.backend.core.records import Record
from sshgame.backend.match.actions import abort, resign
from sshgame.backend.match.model.config import stored_config
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.summary import MatchSummary, player_in_seat
from sshgame.backend.match.queries import match_lists, matches
from sshgame.backend.match.registry import MatchRegistry
from sshgame.dates import timestamp
from sshgame.store import Transaction

RECENT_MATCHES = 10


@GIVING_UP.subscribe
async def _give_up_matches(context: Context, player_id: int) -> None:
    def give_up(snapshot: Snapshot, now: float) -> Snapshot:
        row = snapshot.seat_of(player_id)
        if row is None or snapshot.match.outcome:
            return snapshot
        if not snapshot.can_abort:
            return resign(snapshot, row.seat, now)
        return abort(snapshot, row.seat, now)

    for listed in await context.database.read(lambda tx: match_lists.unfinished_of(tx, player_id)):
        async with context.shared(MatchRegistry).open(listed.header.id) as live:
            await live.apply(give_up)


@PLAYER_RENAMED.subscribe
def _show_new_name(tx: Transaction, player_id: int, by_operator: bool) -> None:
    if by_operator:
        matches.touch_all_of(tx, player_id)
    else:
        # Moves would wait while every match of a long history was written to.
        matches.touch_current_of(tx, player_id)


def _erase(tx: Transaction, player_id: int) -> None:
    matches.touch_all_of(tx, player_id)
    tx.run(
        "UPDATE chat SET text = '' WHERE (match_id, seat) IN"
        " (SELECT match_id, seat FROM seats WHERE player_id = ?)",
        player_id,
    )
    tx.run("UPDATE seats SET player_id = NULL, notes = '' WHERE player_id = ?", player_id)


def _merge(tx: Transaction, heir_id: int, player_id: int) -> None:
    matches.touch_all_of(tx, player_id)
    tx.run("UPDATE seats SET player_id = ? WHERE player_id = ?", heir_id, player_id)


def _for_operator(tx: Transaction, player_id: int, wall: float) -> Record:
    listed = match_lists.unfinished_of(tx, player_id)
    listed += match_lists.finished_of(tx, player_id, math.inf, RECENT_MATCHES)
    return {
        "matches": [
            {
                "id": match.id,
                "game": match.config.game.name,
                "opponent": match.opponent.name,
                "since": timestamp(match.began_at),
                "ended": timestamp(match.ended_at),
            }
            for match in (MatchSummary.of(each, player_id) for each in listed)
        ]
    }


def own_match_record(tx: Transaction, player_id: int, match_id: str) -> Record | None:
    """Return the player's own side of a match, or None if it is no longer theirs or kept."""
    match = matches.load(tx, match_id)
    own = next((row for row in match.seats if row.player_id == player_id), None) if match else None
    if match is None or own is None:
        return None
    header = match.header
    return {
        "id": header.id,
        **terms_record(header.game, header.options, header.clock),
        "rated": bool(header.rated),
        "private": header.code is not None,
        "began": timestamp(header.began_at),
        "ended": timestamp(header.ended_at),
        "winner": header.winner,
        "reason": header.reason,
        "seat": own.seat,
        "opponent": player_in_seat(match.seats[1 - own.seat]).name,
        "bot": bool(own.bot),
        "muted_opponent": bool(own.muted),
        "rating": own.rating,
        "rating_change": own.rating_change,
        "notes": json.loads(own.notes or "{}"),
        "orders": own.orders.split(),
        "moves": [action.text for action in match.actions if action.seat == own.seat],
        "chat": [line.text for line in match.chat if line.seat == own.seat],
    }


def terms_record(game: str, options: str, clock: str) -> Record:
    return {
        "game": game,
        "options": dict(stored_config(game, options, clock).options),
        "clock": clock,
    }


declare(
    PlayerData(
        name="match",
        handled=["seats.player_id"],
        erase=_erase,
        merge=_merge,
        # There may be very many, so `History.data_of_matches` gives them one by one.
        export=None,
        for_operator=_for_operator,
        keeps_guest=["seats.player_id"],
    )
)
