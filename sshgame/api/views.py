"""What a program is told of a match as it changes."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from sshgame.api.protocol import (
    Clock,
    EndReason,
    GameEvent,
    GameName,
    Level,
    Message,
    Seconds,
    Setup,
    from_attributes,
)
from sshgame.backend.match.allowed import SeatAction
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.view import MatchView
from sshgame.games import SEATS, Phase
from sshgame.games.json_types import BySeat, Count, SeatJson, SquareJson
from sshgame.lineio.conversation import new_chat


class Result(Struct, frozen=True):
    winner: SeatJson | None
    reason: EndReason


class Series(Struct, frozen=True):
    wins: BySeat[Count]
    draws: Count


class ViewMessage(Message, frozen=True, kw_only=True):
    match: str
    game: GameName
    options: dict[str, str]
    seat: SeatJson | None
    phase: Phase
    seq: Count
    turn: Count
    to_move: list[SeatJson]
    clock: Clock
    time_left: BySeat[Seconds] | None
    draw_offer: SeatJson | None
    setups: BySeat[Setup | None]
    first_event: Count
    events: list[GameEvent]
    result: Result | None
    actions: dict[SeatAction, str | None]
    figures: BySeat[dict[str, int]] | None
    seconds_played: Seconds | None
    spectators: Count
    setups_remembered: bool
    suggested_level: Level | None
    series: Series | None
    orders: list[SquareJson]
    game_keys: Mapping[str, Any]
    """The keys that the game adds. They are sent beside the others, not under this name."""


class Player(Struct, frozen=True, kw_only=True):
    name: str
    computer: Level | None
    bot: bool
    present: bool
    rating: int | None
    rating_change: int | None


class PlayersMessage(Message, frozen=True):
    match: str
    rated: bool
    players: BySeat[Player]
    why_unrated: str | None


class ChatMessage(Message, frozen=True):
    match: str
    seat: SeatJson
    text: str


class RematchMessage(Message, frozen=True):
    match: str
    seat: SeatJson


class RetractedMessage(Message, frozen=True):
    match: str
    seat: SeatJson


def changes(handle: MatchHandle, before: MatchView | None, now: MatchView) -> Iterator[Message]:
    """Yield what a client that was last sent `before` has yet to be told."""
    if before is None or now.seq != before.seq:
        yield _view(handle, now, len(before.game.events) if before else 0)
    if before is None or (now.rated, _players(now)) != (before.rated, _players(before)):
        yield PlayersMessage(now.id, now.rated, _players(now), now.why_unrated or None)
    for line in new_chat(before, now):
        yield ChatMessage(now.id, line.seat, line.text)
    for seat, wants in enumerate(now.wants_rematch):
        if wants and not (before and before.wants_rematch[seat]):
            yield RematchMessage(now.id, seat)
        # A live match's offer also goes when its player leaves, which `players` says.
        stayed = now.players[seat].present or now.config.clock.slow
        if before and before.wants_rematch[seat] and stayed and not wants:
            yield RetractedMessage(now.id, seat)


def _view(handle: MatchHandle, view: MatchView, events_sent: int) -> ViewMessage:
    game, outcome, time_left = view.game, view.game.outcome, handle.time_left()
    return ViewMessage(
        match=view.id,
        game=game.game,
        options=dict(game.options),
        seat=handle.seat,
        phase=game.phase,
        seq=view.seq,
        turn=game.turn,
        to_move=list(game.to_move),
        clock=str(view.config.clock),
        time_left=[round(seconds, 3) for seconds in time_left] if time_left else None,
        draw_offer=view.draw_offer,
        setups=list(game.setups),
        first_event=events_sent,
        events=[event.as_json() for event in game.events[events_sent:]],
        result=Result(outcome.winner, outcome.reason) if outcome else None,
        actions=dict(handle.allowed_actions()),
        figures=[_figures(view, seat) for seat in SEATS] if outcome else None,
        seconds_played=None if view.seconds_played is None else round(view.seconds_played, 3),
        spectators=view.spectators,
        setups_remembered=view.setups_remembered,
        suggested_level=view.suggestion.level if view.suggestion else None,
        series=Series(list(view.series.wins), view.series.draws) if view.series else None,
        orders=list(view.orders),
        game_keys=game.extra_json(),
    )


def _figures(view: MatchView, seat: int) -> dict[str, int]:
    return {figure.key: figure.value for figure in view.config.game.figures(view.game, seat)}


def _players(view: MatchView) -> list[Player]:
    return from_attributes(view.players, list[Player])
