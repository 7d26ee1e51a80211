"""Pairing: which two players meet. Whatever writes here needs LOBBY_LOCK held."""

import math
from collections.abc import Iterator
from functools import partial

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.core.context import LOBBY_LOCK, Context, TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.hooks import TICK
from sshgame.backend.lobby import queries
from sshgame.backend.lobby.challenges import accept_rematch
from sshgame.backend.lobby.queries import SeekRow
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
    may_begin,
    shuffle_seats,
)
from sshgame.backend.match.hooks import MATCH_ENDED
from sshgame.backend.match.model.config import stored_config
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.notices.giving import withdraw_notices
from sshgame.backend.notices.notice import NoticeKind
from sshgame.backend.visibility.rule import read_viewer
from sshgame.games import Outcome
from sshgame.store import Transaction
from sshgame.store.pubsub import PAIRING

RATING_WINDOW = 100
WIDENING_PER_SECOND = 20
PAIRS_PER_TICK = 50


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


def pair_if_possible(tx: Transaction, txc: TransactionContext, seek: SeekRow) -> None:
    """Pair it with the nearest in rating who will do, and of equals the longest waiting."""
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
    if partner := min(suitable, key=lambda other: _rating_gap(seek, other), default=None):
        _pair(tx, txc, partner, seek)


def _pair(tx: Transaction, txc: TransactionContext, waiting: SeekRow, arriving: SeekRow) -> str:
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
    if seek.held:
        raise Refusal(
            RefusalCode.ILLEGAL,
            f"{seek.name} has stepped away. Ask them to go back to the game, then try again.",
        )
    if seek.kind == SeekKind.QUICK and not _accepts(seek, own):
        raise Refusal(RefusalCode.FORBIDDEN, "That player does not play bots.")
    if not is_under_match_limit(tx, txc, seek.player_id):
        raise Refusal(RefusalCode.LIMIT, "That player has too many unfinished matches.")
    check_may_begin(tx, txc, seek.player_id)
    if seek.rematch_of:
        match_id = accept_rematch(tx, txc, seek, own)
    else:
        match_id = _pair(tx, txc, seek, own._replace(rated=seek.rated))
    # It is their own doing.
    withdraw_notices(tx, match_id, NoticeKind.MOVE, player_id=own.player_id)
    return match_id


class WaitingSeeks:
    """Says when a seek that found nobody is worth another try.

    That is when something has changed, or when a window of ratings has grown wide enough. To find
    out, each is compared with its neighbour in rating, and never with all the others.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._look_at = -math.inf
        self._limits = context.settings.limits
        context.pubsub.subscribe(PAIRING, self._changed)

    def _changed(self, _version: int = 0) -> None:
        self._look_at = -math.inf

    async def pair_if_due(self) -> None:
        """Raises CannotSave, and is then due again."""
        context = self._context
        txc = await context.for_transaction()
        if txc.play_time < self._look_at and txc.settings.limits is self._limits:
            return
        self._look_at, self._limits = math.inf, txc.settings.limits
        try:
            for due, seek_id in await context.database.slow_read(lambda tx: _next_tries(tx, txc)):
                if due <= txc.play_time:
                    self._changed()
                    await context.database.write(partial(_try_again, txc=txc, seek_id=seek_id))
                else:
                    self._look_at = min(self._look_at, due)
        except Refusal:
            self._changed()
            raise


def _next_tries(tx: Transaction, txc: TransactionContext) -> list[tuple[float, int]]:
    """Return the seeks that will soonest suit a neighbour, as that play time and their id."""
    # Within each of these groups everyone accepts everyone, and a player has one seek.
    groups: dict[tuple[str, ...], dict[int, SeekRow]] = {}
    for seek in queries.pairable(tx, txc.settings.limits.matches_per_player):
        if not is_abandoned(seek, txc):
            for company in _companies(seek):
                group = groups.setdefault((seek.game, seek.options, seek.clock, company), {})
                group.setdefault(seek.player_id, seek)
    found: list[tuple[float, int]] = []
    for group in groups.values():
        by_rating = sorted(group.values(), key=lambda seek: seek.rating or 0)
        found.extend(_adjacent(tx, by_rating))
    return sorted(found, key=lambda each: each[0])[:PAIRS_PER_TICK]


def _companies(seek: SeekRow) -> Iterator[str]:
    if not seek.bot:
        yield "people"
    if seek.bot or seek.allow_bots:
        yield "bots too"


def _adjacent(tx: Transaction, by_rating: list[SeekRow]) -> Iterator[tuple[float, int]]:
    """Compare each seek with the next above it that no block keeps apart."""
    for position, seek in enumerate(by_rating[:-1]):
        unwanted = read_viewer(tx, seek.player_id).hidden
        for other in by_rating[position + 1 : position + 2 + len(unwanted)]:
            if other.player_id not in unwanted:
                yield suitable_from(seek, other), seek.id
                break


def _try_again(tx: Transaction, txc: TransactionContext, seek_id: int) -> None:
    tx.lock(LOBBY_LOCK)
    if (seek := queries.by_id(tx, seek_id)) and may_begin(tx, txc, seek.player_id):
        pair_if_possible(tx, txc, seek)


@TICK.subscribe
async def _pair_those_who_waited(context: Context) -> None:
    await context.shared(WaitingSeeks).pair_if_due()


@MATCH_ENDED.subscribe
def _reconsider_seeks(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> None:
    """The players may have been at their limit of matches."""
    for seat in snapshot.seats:
        if seat.player_id:
            queries.reconsider(tx, seat.player_id)
