"""What the server sends. docs/protocol.schema.json describes every message."""

from collections.abc import Iterator

import msgspec

from sshgame.backend import MatchHandle, MatchView, Refusal, Session
from sshgame.games.shooting.rules import ShootingView
from sshgame.lineio.conversation import new_chat

PROTOCOL = 1

Message = dict[str, object]


def as_line(message: Message) -> str:
    return msgspec.json.encode(message).decode()


def error(refusal: Refusal) -> Message:
    return {"type": "error", "code": refusal.code.value, "message": str(refusal)}


def hello(session: Session) -> Message:
    return {
        "type": "hello",
        "protocol": PROTOCOL,
        "name": session.player.name,
        "matches": [match.id for match in session.matches],
        "resume_code": session.resume_code,
    }


def changes(handle: MatchHandle, before: MatchView | None, now: MatchView) -> Iterator[Message]:
    if before is None or now.seq != before.seq:
        yield _view(handle, now, len(before.game.events) if before else 0)
    if before is None or _players(now) != _players(before):
        yield {"type": "players", "match": now.id, "rated": now.rated, "players": _players(now)}
    for line in new_chat(before, now):
        yield {"type": "chat", "match": now.id, "seat": line.seat, "text": line.text}
    for seat, wants in enumerate(now.wants_rematch):
        if wants and not (before and before.wants_rematch[seat]):
            yield {"type": "rematch", "match": now.id, "seat": seat}


def _view(handle: MatchHandle, view: MatchView, events_sent: int) -> Message:
    game, outcome, time_left = view.game, view.game.outcome, handle.time_left()
    return {
        "type": "view",
        "match": view.id,
        "game": game.game,
        "options": dict(game.options),
        "seat": handle.seat,
        "phase": game.phase,
        "seq": view.seq,
        "turn": game.turn,
        "to_move": game.to_move,
        "clock": str(view.config.clock),
        "time_left": time_left and [round(seconds, 3) for seconds in time_left],
        "draw_offer": view.draw_offer,
        "setups": game.setups,
        **game.extra_json(),
        **({"allowance": game.allowance} if isinstance(game, ShootingView) else {}),
        "first_event": events_sent,
        "events": [event.as_json() for event in game.events[events_sent:]],
        "result": outcome and {"winner": outcome.winner, "reason": outcome.reason},
    }


def _players(view: MatchView) -> list[Message]:
    return [
        {
            "name": player.name,
            "computer": player.computer,
            "bot": player.bot,
            "present": player.present,
            "rating": player.rating,
            "rating_change": player.rating_change,
        }
        for player in view.players
    ]
