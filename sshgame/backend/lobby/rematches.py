"""A slow game's rematch, which stands as a challenge until it is answered or taken back."""

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby import queries
from sshgame.backend.lobby.challenges import post_challenge
from sshgame.backend.lobby.queries import SeekRow
from sshgame.backend.lobby.seeks import NO_LONGER_WAITING
from sshgame.backend.match.actions import check_rematch
from sshgame.backend.match.create import create_rematch
from sshgame.backend.match.eligibility import meant_to_be_rated
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.notices import notify_of_rematch_offer
from sshgame.backend.match.queries import match_lists, matches
from sshgame.backend.match.queries.matches import StoredMatch
from sshgame.store import Transaction


def offer_rematch(
    tx: Transaction, txc: TransactionContext, caller: Caller, finished: Snapshot
) -> bool:
    """Store the challenge. Raises Refusal as any challenge does.

    Return False, with nothing stored, if the match has changed since `finished`.
    """
    header, own = finished.header, finished.seat_of(caller.player.id)
    if own is None or not matches.replace_header(
        tx, header, header._replace(version=header.version + 1)
    ):
        return False
    check_rematch(finished, own.seat)
    name, config = finished.seats[1 - own.seat].name or "", finished.match.config
    rated = meant_to_be_rated(header)
    post_challenge(tx, txc, caller, name, config, rated=rated, rematch_of=header.id)
    matches.replace_seat(tx, own, own._replace(wants_rematch=1))
    notify_of_rematch_offer(tx, txc, finished, own.seat)
    return True


def accept_rematch(tx: Transaction, txc: TransactionContext, offer: SeekRow, own: SeekRow) -> str:
    """Begin it, and return its id. `own` is the seek of the player who accepts. Raises Refusal."""
    match_id = offer.rematch_of or ""
    # This also keeps every other change out until the transaction ends.
    matches.touch(tx, match_id)
    listed = match_lists.by_id(tx, match_id)
    if listed is None or listed.header.rematch_id:
        raise Refusal(RefusalCode.NOT_FOUND, NO_LONGER_WAITING)
    header, seats = listed
    stored = StoredMatch(header, seats, (), (), series=matches.series_of(tx, match_id))
    finished = Snapshot.of(stored)
    if seat := finished.seat_of(own.player_id):
        finished = finished.with_seat(seat.seat, session_id=own.session_id, bot=own.bot)
    rematch_id = create_rematch(tx, txc, finished)
    matches.replace_header(tx, header, header._replace(rematch_id=rematch_id))
    queries.remove(tx, offer)
    return rematch_id
