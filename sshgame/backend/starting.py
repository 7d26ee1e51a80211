"""The transaction that begins a match. Callers hold the lobby lock."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from sshgame.backend.codes import new_match_id
from sshgame.backend.deadlines import due_time
from sshgame.backend.glicko import Rating
from sshgame.backend.match_config import MatchConfig
from sshgame.backend.playtime import SystemClock
from sshgame.backend.refusal import Refusal, RefusalCode
from sshgame.backend.snapshot import Snapshot
from sshgame.config import Settings
from sshgame.store import Transaction
from sshgame.store.pubsub import LOBBY, player_topic
from sshgame.store.queries import match_lists, matches, players, ratings, seeks, service
from sshgame.store.queries.matches import MatchRow, SeatRow, StoredMatch

LOBBY_LOCK = "lobby"
"""Taken by whatever changes seeks, sessions or accounts, before any match is touched."""


class Origin(StrEnum):
    QUICK = seeks.QUICK
    ROOM = seeks.ROOM
    CHALLENGE = seeks.CHALLENGE
    COMPUTER = "computer"
    REMATCH = "rematch"


@dataclass(frozen=True, slots=True)
class Moment:
    """What a transaction is told of the world outside the store."""

    play_time: float
    settings: Settings
    system_clock: SystemClock
    random: Random
    departing: Container[int]
    """Sessions that have ended here, and that the store may still list."""

    def has_gone(self, seek: seeks.SeekRow) -> bool:
        return not seek.lasting and seek.session_id in self.departing


@dataclass(frozen=True, slots=True)
class Entrant:
    player_id: int | None = None
    session_id: int | None = None
    bot: bool = False
    computer: str | None = None
    muted: bool = False


def rating_of(tx: Transaction, player_id: int | None, game: str) -> Rating | None:
    """None for computers and guests."""
    player = players.by_id(tx, player_id) if player_id else None
    if player is None or player.guest:
        return None
    row = ratings.of_player(tx, player.id).get(game)
    return Rating(row.rating, row.deviation, row.volatility) if row else Rating()


def has_room_for_a_match(tx: Transaction, moment: Moment, player_id: int) -> bool:
    most = moment.settings.limits.matches_per_player
    return match_lists.count_unfinished_of(tx, player_id) < most


def may_begin(tx: Transaction, moment: Moment, player_id: int) -> bool:
    draining = service.is_on_draining_server(tx, player_id)
    return not draining and has_room_for_a_match(tx, moment, player_id)


def require_may_begin(tx: Transaction, moment: Moment, player_id: int) -> None:
    if service.is_on_draining_server(tx, player_id):
        raise Refusal(
            RefusalCode.LIMIT, "The server is about to restart, and begins no new matches."
        )
    if not has_room_for_a_match(tx, moment, player_id):
        most = moment.settings.limits.matches_per_player
        raise Refusal(
            RefusalCode.LIMIT, f"A player may have {most} unfinished matches. Finish one first."
        )


def draw_lots(moment: Moment, *entrants: Entrant) -> list[Entrant]:
    return moment.random.sample(entrants, len(entrants))


def start_match(
    tx: Transaction,
    moment: Moment,
    config: MatchConfig,
    entrants: Sequence[Entrant],
    origin: Origin,
    code: str | None = None,
) -> str:
    match_id = new_match_id()
    seats = tuple(_seat(tx, moment, config, match_id, *each) for each in enumerate(entrants))
    header = MatchRow(
        match_id,
        *config.stored(),
        rules_version=config.game.rules_version,
        origin=origin.value,
        code=code,
        rated=int(origin is Origin.QUICK and all(seat.rating is not None for seat in seats)),
        began_at=moment.system_clock.wall(tx),
        began_time=moment.play_time,
    )
    snapshot = Snapshot.of(StoredMatch(header, seats, (), ()))
    matches.add(tx, header._replace(due_time=due_time(snapshot)), seats)
    for entrant in entrants:
        if entrant.player_id:
            tx.publish(player_topic(entrant.player_id))
        if entrant.session_id and not (config.clock.slow or snapshot.match.computers):
            withdraw_live_seeks(tx, entrant.session_id)
    if code is None:
        tx.publish(LOBBY)
    return match_id


def withdraw_live_seeks(tx: Transaction, session_id: int) -> None:
    for seek in seeks.of_session(tx, session_id):
        if not seek.lasting:
            seeks.remove(tx, seek)


def _seat(
    tx: Transaction, moment: Moment, config: MatchConfig, match_id: str, seat: int, entrant: Entrant
) -> SeatRow:
    rating = rating_of(tx, entrant.player_id, config.game.name)
    return SeatRow(
        match_id,
        seat,
        entrant.player_id,
        computer=entrant.computer,
        bot=int(entrant.bot),
        rating=rating.rating if rating else None,
        deviation=rating.deviation if rating else None,
        session_id=entrant.session_id,
        left_time=None if entrant.session_id or entrant.computer else moment.play_time,
        muted=int(entrant.muted),
    )
