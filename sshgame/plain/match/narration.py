"""What happens in a match, in words."""

from collections.abc import Iterator

from sshgame.ai import MEMORY_NOTICE
from sshgame.backend.match.allowed import SeatAction
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.view import MatchView
from sshgame.durations import duration
from sshgame.games import SEATS, Phase
from sshgame.plain.games.description import AnyDescription
from sshgame.plain.games.registry import describe
from sshgame.plain.text import listings
from sshgame.plain.text.words import sentence
from sshgame.words import listed

SHORT_OF_TIME = 30


def description_of(view: MatchView) -> AnyDescription:
    return describe(view.game, view.players, view.game.seat)


def narrate(handle: MatchHandle, before: MatchView | None, now: MatchView) -> Iterator[str]:
    description = description_of(now)
    if before is None:
        yield from _introduction(now)
        yield from description.events_from(len(now.game.events) - 2)
    else:
        if before.game.phase is Phase.SETUP and now.game.phase is Phase.PLAY:
            yield "Both fleets are placed."
        yield from description.events_from(len(before.game.events))
    yield from _presence_changes(handle, before, now)
    yield from _offers(handle, before, now)
    if before is None or _stage(before) != _stage(now):
        if handle.seat is not None and now.game.phase is Phase.PLAY and not _was_playing(before):
            yield description.how_to_move()
        if not _was_playing(before) or _worth_saying(now):
            yield from situation(handle)


def _was_playing(before: MatchView | None) -> bool:
    return before is not None and before.game.phase is Phase.PLAY


def _stage(view: MatchView) -> object:
    return view.game.phase, view.game.turn, view.game.seat in view.game.to_move


def _worth_saying(view: MatchView) -> bool:
    """After one's own move, its result is answer enough, unless that is still to come."""
    game = view.game
    if game.outcome or game.seat in game.to_move:
        return True
    if game.seat is None or view.players[1 - game.seat].computer:
        return False
    return description_of(view).simultaneous or view.config.clock.slow


def _introduction(view: MatchView) -> Iterator[str]:
    players = [listings.rated_name(player) for player in view.players]
    if view.game.seat is None:
        yield f"You are watching {players[0]} against {players[1]}."
    else:
        yield f"You play {players[1 - view.game.seat]}."
    rated = ", rated" if view.rated else ""
    yield f"{view.config}{rated}. Match {view.id}."
    if view.series and not view.game.outcome:
        yield view.series_text
    if view.why_unrated and not view.game.outcome:
        yield view.why_unrated
    if view.setups_remembered and view.game.phase is Phase.SETUP:
        yield MEMORY_NOTICE


def situation(handle: MatchHandle) -> Iterator[str]:
    """Whose move it is, or how the match ended."""
    view = handle.view
    game = view.game
    if game.outcome:
        yield view.config.game.describe_outcome(
            game.outcome, [player.name for player in view.players], handle.seat
        )
        if view.series:
            yield view.series_text
        yield from _afterwards(view)
    elif handle.seat not in game.to_move:
        names = listed(view.players[seat].name for seat in game.to_move)
        yield f"Waiting for {names} to {'move' if game.turn else 'set up'}."
    elif game.phase is Phase.SETUP:
        left = handle.opening_left()
        yield f"Set up your fleet{f', within {duration(left)}' if left else ''}."
        yield "Type place random, or help setup to arrange it yourself."
    else:
        left = handle.own_time_left()
        hurry = f" {duration(left)} left." if left is not None and left <= SHORT_OF_TIME else ""
        yield description_of(view).your_move() + hurry


def _figures(view: MatchView) -> Iterator[str]:
    if not view.game.events:
        return
    description = description_of(view)
    for seat in description.sides:
        figures = view.config.game.figures(view.game, seat)
        parts = ", ".join(f"{figure.label.lower()} {figure.text}" for figure in figures)
        yield sentence(f"{description.whose(seat)} figures: {parts}.")
    if view.seconds_played is not None:
        yield f"Time played: {duration(view.seconds_played)}."


def _afterwards(view: MatchView) -> Iterator[str]:
    if view.game.seat is None:
        yield from _figures(view)
        yield "Type fleet for both set-ups, replay, or lobby." if view.was_played else "Type lobby."
        return
    own = view.players[view.game.seat]
    if own.rating is not None and own.rating_change is not None:
        way = "down" if own.rating_change < 0 else "up"
        yield f"Your rating goes {way} by {abs(own.rating_change)}."
    elif view.why_unrated:
        yield view.why_unrated
    yield from _figures(view)
    if suggestion := view.suggestion:
        words = f"{suggestion.level} {view.config.words}"
        yield f"{suggestion.reason} To try the {suggestion.level}, type: computer {words}"
    commands = [] if view.in_competition else ["rematch"]
    if view.was_played:
        commands += ["review", "fleet for both set-ups"]
    yield f"Type {listed([*commands, 'lobby'], 'or')}."


def _presence_changes(
    handle: MatchHandle, before: MatchView | None, now: MatchView
) -> Iterator[str]:
    for seat, player in enumerate(now.players):
        was_present = before is None or before.players[seat].present
        if seat == handle.seat or player.present == was_present or now.config.clock.slow:
            continue
        grace = handle.grace_left(seat)
        if player.present:
            yield f"{player.name} is back."
        elif grace is None or handle.seat is None:
            yield f"{player.name} has left."
        else:
            when = f"In {duration(grace)} you" if grace else "You"
            yield f"{player.name} has left. {when} can type claim to end the match."


def _offers(handle: MatchHandle, before: MatchView | None, now: MatchView) -> Iterator[str]:
    description = description_of(now)
    offered = before.draw_offer if before else None
    if now.draw_offer is not None and now.draw_offer != offered:
        can_accept = SeatAction.ACCEPT_DRAW in handle.allowed_actions()
        answer = " Type draw to accept, or decline." if can_accept else ""
        yield f"{description.does(now.draw_offer, 'offer')} a draw.{answer}"
    elif offered is not None and now.draw_offer is None and not now.game.outcome:
        if now.draw_retracted:
            yield f"{description.does(offered, 'take')} back the offer of a draw."
        else:
            yield f"{description.does(1 - offered, 'decline')} the draw."
    for seat in SEATS:
        asks = now.wants_rematch[seat] and not (before and before.wants_rematch[seat])
        if asks and not now.rematch_id:
            can_accept = SeatAction.REMATCH in handle.allowed_actions()
            answer = " Type rematch to accept." if can_accept else ""
            yield f"{description.does(seat, 'ask')} for a rematch.{answer}"
            if seat == handle.seat and not now.players[1 - seat].present:
                yield "It stands as a challenge. Type retract to take it back."
        elif before and before.wants_rematch[seat] and not now.wants_rematch[seat]:
            yield "The offer of a rematch no longer stands."


def reminders(handle: MatchHandle) -> Iterator[tuple[float, str]]:
    """What to say if nothing changes, and in how many seconds. A listener sees no clock."""
    if (left := handle.own_time_left()) and left > SHORT_OF_TIME:
        yield left - SHORT_OF_TIME, f"You have {SHORT_OF_TIME} seconds left."
    if handle.seat is not None and (grace := handle.grace_left(1 - handle.seat)):
        yield grace, "You can now type claim to end the match, or go on waiting."
