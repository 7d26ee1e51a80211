"""Turning what the backend says into messages."""

from collections.abc import Iterator

from sshgame.api import messages
from sshgame.backend.core.errors import Refusal
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.view import MatchView
from sshgame.backend.session.session import Session
from sshgame.games import SEATS
from sshgame.lineio.conversation import new_chat


def error(refusal: Refusal) -> messages.ErrorMessage:
    return messages.ErrorMessage(refusal.code, str(refusal))


def hello(session: Session) -> messages.HelloMessage:
    return messages.HelloMessage(
        protocol=1,
        name=session.player.name,
        matches=[match.id for match in session.matches],
        resume_code=session.resume_code,
    )


def changes(
    handle: MatchHandle, before: MatchView | None, now: MatchView
) -> Iterator[messages.Message]:
    """Yield what a client that was last sent `before` has yet to be told."""
    if before is None or now.seq != before.seq:
        yield _view(handle, now, len(before.game.events) if before else 0)
    if before is None or (now.rated, _players(now)) != (before.rated, _players(before)):
        yield messages.PlayersMessage(now.id, now.rated, _players(now), now.why_unrated or None)
    for line in new_chat(before, now):
        yield messages.ChatMessage(now.id, line.seat, line.text)
    for seat, wants in enumerate(now.wants_rematch):
        if wants and not (before and before.wants_rematch[seat]):
            yield messages.RematchMessage(now.id, seat)
        # A live match's offer also goes when its player leaves, which `players` says.
        stayed = now.players[seat].present or now.config.clock.slow
        if before and before.wants_rematch[seat] and stayed and not wants:
            yield messages.RetractedMessage(now.id, seat)


def moves(view: MatchView) -> messages.MovesMessage:
    legal = view.config.game.legal_moves(view.game)
    return messages.MovesMessage(view.id, view.game.turn, legal)


def _view(handle: MatchHandle, view: MatchView, events_sent: int) -> messages.ViewMessage:
    game, outcome, time_left = view.game, view.game.outcome, handle.time_left()
    return messages.ViewMessage(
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
        result=messages.Result(outcome.winner, outcome.reason) if outcome else None,
        actions=dict(handle.allowed_actions()),
        figures=[_figures(view, seat) for seat in SEATS] if outcome else None,
        seconds_played=None if view.seconds_played is None else round(view.seconds_played, 3),
        spectators=view.spectators,
        setups_remembered=view.setups_remembered,
        suggested_level=view.suggestion.level if view.suggestion else None,
        series=messages.Series(list(view.series.wins), view.series.draws) if view.series else None,
        game_keys=game.extra_json(),
    )


def _figures(view: MatchView, seat: int) -> dict[str, int]:
    return {figure.key: figure.value for figure in view.config.game.figures(view.game, seat)}


def _players(view: MatchView) -> list[messages.Player]:
    return [
        messages.Player(
            name=player.name,
            computer=player.computer,
            bot=player.bot,
            present=player.present,
            rating=player.rating,
            rating_change=player.rating_change,
        )
        for player in view.players
    ]
