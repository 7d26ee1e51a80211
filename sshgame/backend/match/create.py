"""Beginning a match: who may, and how often. Callers hold LOBBY_LOCK."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import StrEnum

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.core.codes import new_match_id
from sshgame.backend.core.context import LOBBY_LOCK, TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import Per, Quota, Rate
from sshgame.backend.match.actions import check_not_blocked
from sshgame.backend.match.deadlines import due_time
from sshgame.backend.match.eligibility import meant_to_be_rated, unrated_at_start
from sshgame.backend.match.hooks import MATCH_BEGAN, NEW_SEAT
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.summary import SeriesScore, stored_outcome
from sshgame.backend.match.notices import notify_of_beginning
from sshgame.backend.match.queries import match_lists, matches
from sshgame.backend.match.queries.matches import MatchRow, SeatRow, StoredMatch
from sshgame.backend.visibility.rule import read_viewer
from sshgame.durations import MINUTE
from sshgame.store import Transaction, service
from sshgame.store.pubsub import LOBBY, player_topic

CHAT_LINES_CARRIED = 10
"""A rematch begins with these, so that it cuts no conversation off."""


class MatchOrigin(StrEnum):
    QUICK = "quick"
    ROOM = "room"
    CHALLENGE = "challenge"
    COMPUTER = "computer"
    REMATCH = "rematch"
    COMPETITION = matches.COMPETITION


@dataclass(frozen=True, slots=True)
class NewSeat:
    """Who is to sit in a match that is about to be created."""

    player_id: int | None = None
    session_id: int | None = None
    bot: bool = False
    computer: str | None = None
    muted: bool = False


def is_under_match_limit(tx: Transaction, txc: TransactionContext, player_id: int) -> bool:
    limit = txc.settings.limits.matches_per_player
    return match_lists.count_unfinished_of(tx, player_id) < limit


def may_begin(tx: Transaction, txc: TransactionContext, player_id: int) -> bool:
    stopped = service.is_on_draining_server(tx, player_id) or txc.free_bytes() < LEAST_FREE_BYTES
    return not stopped and is_under_match_limit(tx, txc, player_id)


def check_may_begin(tx: Transaction, txc: TransactionContext, player_id: int) -> None:
    """Raise Refusal if the player's server is draining or short of disk, or at their limit."""
    if service.is_on_draining_server(tx, player_id):
        raise Refusal(
            RefusalCode.LIMIT, "The server is about to restart, and begins no new matches."
        )
    if txc.free_bytes() < LEAST_FREE_BYTES:
        raise Refusal(
            RefusalCode.LIMIT, "The server's disk is nearly full, so it begins no new matches."
        )
    if not is_under_match_limit(tx, txc, player_id):
        limit = txc.settings.limits.matches_per_player
        raise Refusal(
            RefusalCode.LIMIT, f"A player may have {limit} unfinished matches. Finish one first."
        )


def shuffle_seats(txc: TransactionContext, *new_seats: NewSeat) -> list[NewSeat]:
    return txc.random.sample(new_seats, len(new_seats))


def create_match(
    tx: Transaction,
    txc: TransactionContext,
    config: MatchConfig,
    new_seats: Sequence[NewSeat],
    origin: MatchOrigin,
    code: str | None = None,
    *,
    rated: bool = False,
) -> str:
    """Store a new match, tell its players, and return its id. `code` makes it private.

    `rated` is the players' choice, which holds unless match/eligibility.py forbids it.
    """
    match_id = new_match_id()
    seats = tuple(
        _seat(tx, txc, config, match_id, seat, new_seat) for seat, new_seat in enumerate(new_seats)
    )
    game, options, clock = config.stored()
    wall = txc.system_clock.wall(tx)
    unrated = unrated_at_start(tx, seats, wall) if rated else None
    header = MatchRow(
        id=match_id,
        game=game,
        options=options,
        clock=clock,
        rules_version=config.game.rules_version,
        origin=origin.value,
        code=code,
        rated=int(rated and not unrated),
        unrated_reason=unrated.value if unrated else None,
        bots_only=int(all(seat.bot or seat.computer for seat in seats)),
        began_at=wall,
        began_time=txc.play_time,
    )
    snapshot = Snapshot.of(StoredMatch(header, seats, (), ()))
    matches.add(tx, header._replace(due_time=due_time(snapshot)), seats)
    notify_of_beginning(tx, txc, snapshot)
    for new_seat in new_seats:
        if new_seat.player_id:
            tx.publish(player_topic(new_seat.player_id))
    for subscriber in MATCH_BEGAN:
        subscriber(tx, txc, snapshot)
    if code is None:
        tx.publish(LOBBY)
    return match_id


def create_rematch(tx: Transaction, txc: TransactionContext, finished: Snapshot) -> str:
    """Return the id of a new match with the sides swapped. Raises Refusal if it may not begin."""
    tx.lock(LOBBY_LOCK)
    for seat in finished.seats:
        if seat.player_id:
            check_may_begin(tx, txc, seat.player_id)
            opponent = finished.seats[1 - seat.seat]
            check_not_blocked(opponent, read_viewer(tx, seat.player_id).hidden)
    swapped = [
        NewSeat(seat.player_id, seat.session_id, bool(seat.bot), seat.computer, bool(seat.muted))
        for seat in reversed(finished.seats)
    ]
    config, code = finished.match.config, finished.header.code
    rated = meant_to_be_rated(finished.header)
    match_id = create_match(tx, txc, config, swapped, MatchOrigin.REMATCH, code, rated=rated)
    score = SeriesScore.of(finished.series, stored_outcome(finished.header))
    carried = finished.chat[-CHAT_LINES_CARRIED:]
    for number, line in enumerate(carried):
        tx.insert("chat", (match_id, number, 1 - line.seat, line.text))
    first_line = finished.first_line + len(finished.chat) - len(carried)
    series = score.for_rematch()._replace(rematch_of=finished.header.id, first_line=first_line)
    tx.insert("series", (match_id, *series))
    return match_id


def _seat(
    tx: Transaction,
    txc: TransactionContext,
    config: MatchConfig,
    match_id: str,
    seat: int,
    new_seat: NewSeat,
) -> SeatRow:
    row = SeatRow(
        match_id,
        seat,
        new_seat.player_id,
        computer=new_seat.computer,
        bot=int(new_seat.bot),
        session_id=new_seat.session_id,
        left_time=None if new_seat.session_id or new_seat.computer else txc.play_time,
        muted=int(new_seat.muted),
    )
    for subscriber in NEW_SEAT:
        row = subscriber(tx, txc, config.game.name, row)
    return row


MATCHES = Quota(
    "matches",
    (
        Rate(30, MINUTE, Per.PLAYER, "You are beginning matches too fast. Wait a few seconds."),
        Rate(
            600, 10 * MINUTE, Per.ADDRESS, "Too many new matches from your address. Wait a minute."
        ),
    ),
    size=1000,
)
"""Each seek, room, challenge, acceptance and rematch counts. upkeep.py has the lifetimes."""

LEAST_FREE_BYTES = 50_000_000
"""With less on the database's disk no match begins, so that those in play can finish."""


def action_size(text_bytes: int) -> int:
    """Return what a move or a line of chat takes in the database, whose pages are partly empty."""
    return 25 + text_bytes * 3 // 2


@asynccontextmanager
async def asking_for_match(caller: Caller) -> AsyncIterator[None]:
    """Count a request that may lead to a match. Past the quota a person is refused; a bot waits."""
    quotas, work = caller.context.quotas, caller.work
    if work.owner.exempt:
        yield
        return
    if caller.bot:
        await quotas.wait_for(MATCHES, work, bot=True)
    with quotas.spend(MATCHES, work.owner):
        yield
