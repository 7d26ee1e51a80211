"""Challenging one player by name. A slow game's rematch stands as a challenge too."""

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.names import name_key
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import Per, Quota, Rate, Share
from sshgame.backend.lobby import queries
from sshgame.backend.lobby.queries import SeekRow
from sshgame.backend.lobby.seeks import (
    NO_LONGER_WAITING,
    Challenged,
    SeekKind,
    new_seek,
    play_yourself_hint,
    post_seek,
)
from sshgame.backend.match.actions import check_rematch
from sshgame.backend.match.create import create_rematch
from sshgame.backend.match.eligibility import meant_to_be_rated, pair_is_at_limit
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.notices import notify_of_rematch_offer
from sshgame.backend.match.queries import match_lists, matches
from sshgame.backend.match.queries.matches import StoredMatch
from sshgame.backend.notices.giving import give_notice
from sshgame.backend.visibility.rule import invisible_among, read_viewer
from sshgame.durations import MINUTE
from sshgame.store import Transaction

CHALLENGES = Quota(
    "challenges to that player",
    (Rate(6, MINUTE, Per.PLAYER), Rate(60, 10 * MINUTE, Per.ADDRESS)),
    Share(pool=100, per_address=40),
    kept_days=14,
)
"""All of it is counted for each player challenged, since each challenge rings their bell."""


def post_challenge(
    tx: Transaction,
    txc: TransactionContext,
    caller: Caller,
    name: str,
    config: MatchConfig,
    *,
    rated: bool = False,
    rematch_of: str | None = None,
) -> SeekRow:
    """Store and return the challenge. Raises Refusal if that player cannot be challenged.

    It is not rated if these two have had their rated matches for the day.
    """
    target = players.by_name_key(tx, name_key(name))
    if target is None:
        raise Refusal(RefusalCode.NOT_FOUND, "No account has that name. A guest needs a room code.")
    seek = new_seek(tx, txc, caller, SeekKind.CHALLENGE, config, rated=rated)
    if target.id == seek.player_id:
        raise Refusal(
            RefusalCode.ILLEGAL, f"That is your own name. {play_yourself_hint(txc, caller)}"
        )
    if not read_viewer(tx, seek.player_id).sees(target.id):
        raise Refusal(RefusalCode.FORBIDDEN, f"{target.name} cannot be challenged.")
    is_here = sessions.of_player(tx, target.id) and not invisible_among(tx, [target.id])
    if not (config.clock.slow or is_here):
        raise Refusal(RefusalCode.NOT_FOUND, f"{target.name} is not here now. Try a slow game.")
    origins = [row.origin for row in queries.involving(tx, target.id) if row.target_id == target.id]
    full = f"{target.name} has too many challenges waiting."
    CHALLENGES.check_share(txc.settings.limits, caller.work.owner, origins, full)
    if rated and pair_is_at_limit(tx, seek.player_id, target.id, txc.system_clock.wall(tx)):
        seek = seek._replace(rated=0)
    seek = seek._replace(target_id=target.id, target_name=target.name, rematch_of=rematch_of)
    post_seek(tx, txc, seek)
    if rematch_of is None:
        fact = Challenged(config.stored(), bool(seek.rated), bool(seek.bot))
        give_notice(tx, txc, target.id, str(seek.id), fact, other_id=seek.player_id)
    return seek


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
