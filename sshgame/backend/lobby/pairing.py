"""Pairing: which two players meet. Whatever writes here needs LOBBY_LOCK held."""

import math

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby import queries
from sshgame.backend.lobby.queries import SeekRow
from sshgame.backend.lobby.rematches import accept_rematch
from sshgame.backend.lobby.seeks import (
    NO_LONGER_WAITING,
    Seek,
    SeekKind,
    is_abandoned,
    new_seek,
    play_yourself_hint,
)
from sshgame.backend.match.create import (
    MatchOrigin,
    NewSeat,
    check_may_begin,
    create_match,
    is_under_match_limit,
    shuffle_seats,
)
from sshgame.backend.match.model.config import stored_config
from sshgame.backend.notices.giving import withdraw_notices
from sshgame.backend.notices.notice import NoticeKind
from sshgame.backend.visibility.rule import read_viewer
from sshgame.store import Transaction

RATING_WINDOW = 100
WIDENING_PER_SECOND = 20


def _accepts(one: SeekRow, other: SeekRow) -> bool:
    """A person meets a bot only by choice."""
    return bool(one.bot or one.allow_bots or not other.bot)


def could_accept(caller: Caller, seek: Seek) -> bool:
    """Whether to show the caller this quick seek."""
    seeker, player = seek.seeker, caller.player
    if seeker.player_id == player.id or not caller.viewer.sees(seeker.player_id):
        return False
    if seeker.bot == caller.bot:
        return True
    # It is the person's choice.
    return seek.allow_bots if caller.bot else player.preferences.allow_bots


def _rating_gap(one: SeekRow, other: SeekRow) -> float:
    return 0 if one.rating is None or other.rating is None else abs(one.rating - other.rating)


def suitable_from(one: SeekRow, other: SeekRow) -> float:
    """Return the play time from which the widening window of ratings holds both."""
    uncertainty = (one.deviation or 0) + (other.deviation or 0)
    excess = _rating_gap(one, other) - RATING_WINDOW - uncertainty
    if excess <= 0:
        return -math.inf
    return min(one.began_time, other.began_time) + excess / WIDENING_PER_SECOND


def find_partner(tx: Transaction, txc: TransactionContext, seek: SeekRow) -> SeekRow | None:
    """The nearest in rating of those who will do, and of equals the longest waiting."""
    unwanted = read_viewer(tx, seek.player_id).hidden | {seek.player_id}
    suitable = (
        other
        for other in queries.pairable_with(tx, seek, txc.settings.limits.matches_per_player)
        if other.player_id not in unwanted
        and not (is_abandoned(seek, txc) or is_abandoned(other, txc))
        and _accepts(seek, other)
        and _accepts(other, seek)
        and suitable_from(seek, other) <= txc.play_time
    )
    return min(suitable, key=lambda other: _rating_gap(seek, other), default=None)


def pair(tx: Transaction, txc: TransactionContext, waiting: SeekRow, arriving: SeekRow) -> str:
    """Begin the match that `waiting` asked for, and return its id."""
    new_seats = []
    for seek in (waiting, arriving):
        queries.remove(tx, seek)
        new_seats.append(NewSeat(seek.player_id, seek.session_id, bool(seek.bot)))
    config = stored_config(waiting.game, waiting.options, waiting.clock)
    seated = shuffle_seats(txc, *new_seats)
    # Two who differ on this still meet, since a small server cannot afford two queues.
    rated = bool(waiting.rated and arriving.rated)
    origin = MatchOrigin(waiting.kind)
    return create_match(tx, txc, config, seated, origin, waiting.code, rated=rated)


def accept_seek(tx: Transaction, txc: TransactionContext, caller: Caller, seek: SeekRow) -> str:
    """Pair the caller with a seek that they chose, and return the match's id. Raises Refusal."""
    if is_abandoned(seek, txc):
        raise Refusal(RefusalCode.NOT_FOUND, NO_LONGER_WAITING)
    config = stored_config(seek.game, seek.options, seek.clock)
    own = new_seek(tx, txc, caller, SeekKind(seek.kind), config)
    if seek.player_id == own.player_id:
        raise Refusal(
            RefusalCode.ILLEGAL, f"You cannot play yourself. {play_yourself_hint(txc, caller)}"
        )
    if not read_viewer(tx, own.player_id).sees(seek.player_id):
        raise Refusal(RefusalCode.FORBIDDEN, "You cannot be paired with that player.")
    if seek.kind == SeekKind.QUICK and not _accepts(seek, own):
        raise Refusal(RefusalCode.FORBIDDEN, "That player does not play bots.")
    if not is_under_match_limit(tx, txc, seek.player_id):
        raise Refusal(RefusalCode.LIMIT, "That player has too many unfinished matches.")
    check_may_begin(tx, txc, seek.player_id)
    if seek.rematch_of:
        match_id = accept_rematch(tx, txc, seek, own)
    else:
        match_id = pair(tx, txc, seek, own._replace(rated=seek.rated))
    # It is their own doing.
    withdraw_notices(tx, match_id, NoticeKind.MOVE, player_id=own.player_id)
    return match_id
