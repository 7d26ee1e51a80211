"""Ratings, finished matches, replays and reviews."""

import math
from functools import partial

from sshgame.ai import FlagshipReview, ShootingReview
from sshgame.backend import Refusal, RefusalCode, WinLossRecord, format_export
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.squares import all_squares
from sshgame.plain import listings
from sshgame.plain.commands.lobby import match_id
from sshgame.plain.commands.topic import Topic
from sshgame.plain.console import Console
from sshgame.plain.sitting import Replaying

ARCHIVE, REPLAY = Topic("archive"), Topic("replay")
PAGE = 10
SQUARES_READ = RATINGS_READ = 5


@ARCHIVE.command("leaderboard [GAME]", "the highest ratings")
async def leaderboard(console: Console, rest: str) -> None:
    console.say(*await listings.leaderboard(console.session, rest or None))


def _record(record: WinLossRecord) -> str:
    return f"won {record.wins}, drew {record.draws}, lost {record.losses}"


@ARCHIVE.command("profile [NAME]", "your ratings and record, or someone else's")
async def profile(console: Console, rest: str) -> None:
    found = await console.session.history.profile(rest or None)
    console.say(f"{found.name}, here since {listings.date(found.since)}.")
    for standing in found.standings:
        rating = f"rated {standing.rating}{' provisionally' * standing.provisional}"
        console.say(f"{standing.game.capitalize()}: {rating if standing.rating else 'not rated'}.")
        if len(standing.ratings) > 1:
            console.say(f"Latest ratings: {listings.listed(standing.ratings[-RATINGS_READ:])}.")
        if any(standing.against_players):
            console.say(f"Against players: {_record(standing.against_players)}.")
        if any(standing.against_computers):
            console.say(f"Against computers: {_record(standing.against_computers)}.")


@ARCHIVE.command("history [NAME]", "your finished matches, or someone else's public ones")
async def history(console: Console, rest: str) -> None:
    await _list_finished(console, rest or None, everyone=False)


@ARCHIVE.command("recent", "everyone's latest public matches")
async def recent(console: Console, _rest: str) -> None:
    await _list_finished(console, None, everyone=True)


async def _list_finished(
    console: Console, name: str | None, before: float = math.inf, *, everyone: bool
) -> None:
    history = console.session.history
    read = history.recent if everyone else partial(history.finished_matches, name)
    found = await read(before=before, limit=PAGE + 1)
    shown = found[:PAGE]
    console.enumerate((match, listings.finished_match(match, own=not name)) for match in shown)
    console.on_more = None
    if len(found) > PAGE:
        last = shown[-1].ended_at or 0
        console.on_more = partial(_list_finished, console, name, last, everyone=everyone)
    advice = f"Type replay, review or export and a number{', or more' * (len(found) > PAGE)}."
    console.say(advice if found else "There are no finished matches.")


@ARCHIVE.command("more", "the next page of a list, or a review turn by turn")
async def more(console: Console, _rest: str) -> None:
    if console.on_more is None:
        raise Refusal(RefusalCode.ILLEGAL, "There is no more.")
    await console.on_more()


async def _finished_match(console: Console, typed: str) -> Replaying:
    """The match named, or else the one being replayed, the one at hand or the latest."""
    history = console.session.history
    if typed:
        wanted = match_id(console, typed)
    elif console.replaying:
        return console.replaying
    elif console.sitting:
        wanted = console.handle.id
    elif latest := await history.finished_matches(limit=1):
        wanted = latest[0].id
    else:
        raise Refusal(
            RefusalCode.NOT_FOUND, "You have no finished match. Type recent for other people's."
        )
    found = await history.replay(wanted)
    ids = [player.player_id for player in found.players]
    own = console.session.player.id
    return Replaying(found, ids.index(own) if own in ids else None)


@ARCHIVE.command("export [MATCH]", "a finished match as text, to keep")
async def export(console: Console, rest: str) -> None:
    console.wire.write(format_export((await _finished_match(console, rest)).replay).splitlines())


@ARCHIVE.command("review [MATCH]", "how well you played, and how lucky you were")
async def review(console: Console, rest: str) -> None:
    match = await _finished_match(console, rest)
    if match.you is None:
        console.say(f"In this review, you are {match.replay.players[0].name}.")
    found = await console.session.history.review(match.replay, match.you or 0)
    details = []
    if isinstance(found, ShootingReview):
        details = [turn.describe() for turn in found.turns]
    elif isinstance(found, FlagshipReview):
        details = [attack.describe() for attack in found.turning_attacks]

    async def say_details() -> None:
        console.on_more = None
        console.say(*details)

    console.on_more = say_details if details else None
    console.say(*found.summary(), *["Type more to hear it turn by turn."] * bool(details))


@REPLAY.command("replay [MATCH]", "step through a finished match, with nothing hidden")
async def replay(console: Console, rest: str) -> None:
    console.require_free()
    match = await _finished_match(console, rest)
    console.require_free()
    console.replaying, match.position = match, 0
    players = " against ".join(player.label for player in match.replay.players)
    console.say(
        f"Replay of {match.replay.config.variant}: {players}. Match {match.replay.id}.",
        f"It has {listings.count(len(match.positions) - 1, 'turn')}. Press Enter for the next.",
        "Or type back, turn and a number, board, fleet, heat, or lobby.",
    )


def _replaying(console: Console) -> Replaying:
    if console.replaying is None:
        raise Refusal(RefusalCode.ILLEGAL, "That is for a replay. Type history to choose one.")
    return console.replaying


def _go_to(console: Console, position: int) -> None:
    match = _replaying(console)
    last = len(match.positions) - 1
    match.position = max(0, min(position, last))
    if match.position:
        events = match.description().events_from(len(match.positions[match.position - 1].events))
        console.say(f"Turn {match.position}.", *events)
    else:
        console.say("The start, after setting up.")
    if match.position == last:
        names = [player.name for player in match.replay.players]
        ending = match.replay.config.game.describe_outcome(match.replay.outcome, names, match.you)
        console.say(f"The end. {ending}")


@REPLAY.command("next", "one turn on; so does Enter")
async def next_turn(console: Console, _rest: str) -> None:
    _go_to(console, _replaying(console).position + 1)


@REPLAY.command("back", "one turn back")
async def back(console: Console, _rest: str) -> None:
    _go_to(console, _replaying(console).position - 1)


@REPLAY.command("turn NUMBER", "go to that turn; 0 is the start")
async def turn(console: Console, rest: str) -> None:
    if not (rest.isascii() and rest.isdigit() and len(rest) <= 6):
        raise Refusal(RefusalCode.MALFORMED, "Give the turn's number, such as: turn 12")
    _go_to(console, int(rest))


@REPLAY.command("heat", "the likeliest squares for the next shot, or the balance of force")
async def heat(console: Console, _rest: str) -> None:
    match = _replaying(console)
    seat, told = match.you or 0, match.description()
    found = match.review = match.review or await console.session.history.review(match.replay, seat)
    fired = sum(event.seat == seat for event in told.view.events)
    if isinstance(found, ShootingReview) and fired < len(found.turns):
        chance = found.turns[fired].chance
        best = sorted(all_squares(SIZE), key=chance, reverse=True)[:SQUARES_READ]
        squares = listings.listed(f"{square} {chance(square):.0%}" for square in best)
        console.say(f"Likeliest for {told.whose(seat)} next shot: {squares}.")
    elif isinstance(found, FlagshipReview) and match.position < len(found.forces[0]):
        forces = (f"{told.whose(s)} {found.forces[s][match.position]}" for s in told.sides)
        console.say(f"Points of force: {listings.listed(forces)}.")
    else:
        console.say("No move of that side follows.")
