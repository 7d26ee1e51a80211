"""Ratings, finished matches, replays and reviews."""

import math
from collections.abc import Sequence
from functools import partial

from sshgame.ai import Decision, Review
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.history.export import format_export
from sshgame.backend.history.leaderboard import LeaderboardRow
from sshgame.backend.history.practice import Practice
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.rating.records import WinLossRecord
from sshgame.backend.session.session import Session
from sshgame.dates import date
from sshgame.plain.client import PlainClient
from sshgame.plain.features.lobby import match_id, resume, watch
from sshgame.plain.match.current import CurrentMatch
from sshgame.plain.match.practice import CurrentPractice
from sshgame.plain.match.replay import CurrentReplay
from sshgame.plain.registry import (
    Topic,
    on_number,
    ssh_command,
)
from sshgame.plain.text import listings
from sshgame.words import count, listed

ARCHIVE, REPLAY = Topic("archive", place=60), Topic("replay", place=65)
PAGE = 10
RATINGS_READ = 5


@ARCHIVE.command("leaderboard [GAME]", "the highest ratings; add bots for theirs")
async def leaderboard(client: PlainClient, rest: str) -> None:
    lines = await _leaderboard_lines(client.session, rest.split())
    client.say(*lines)
    if any("?" in line for line in lines):
        client.say("A question mark follows a rating that is not settled.")


@ssh_command("leaderboard [GAME]", "show the best players; add bots for the best programs")
async def _leaderboard_lines(session: Session, words: Sequence[str]) -> list[str]:
    """Of the game that is named, or of each that is offered. The word "bots" asks for theirs."""
    bots = any(word.lower() == "bots" for word in words)
    game = " ".join(word for word in words if word.lower() != "bots")
    lines = []
    for name in [game] if game else [each.name for each in session.backend.games]:
        rows = await session.history.leaderboard(name, bots=bots)
        title = f"{name.capitalize()} bots" if bots else name.capitalize()
        lines.append(f"{title} leaderboard:" if rows else f"{title}: no rated match yet.")
        lines += map(_leader, rows)
    return lines


def _leader(row: LeaderboardRow) -> str:
    if row.place is None:
        return f"{row.player.label}, fixed at {row.player.rating}"
    matches = count(row.matches, "match", "matches")
    return f"{row.place}. {row.player.label}, {row.player.rating_text}, {matches}"


def _record(record: WinLossRecord) -> str:
    return f"won {record.wins}, drew {record.draws}, lost {record.losses}"


@ARCHIVE.command("profile [NAME]", "your ratings and record, or someone else's")
async def profile(client: PlainClient, rest: str) -> None:
    found = await client.session.history.profile(client.name_meant(rest) or None)
    zone = client.session.player.zone
    client.say(f"{found.label}, here since {date(found.since, zone)}.")
    if found.score:
        client.say(f"Your score against {found.name}: {_record(found.score)}.")
    client.say(*(f"Came {trophy}, {date(trophy.won_at, zone)}." for trophy in found.trophies))
    for standing in found.standings:
        rating = "not rated"
        if standing.rating:
            rating = listings.rated(standing.rating, provisional=standing.provisional)
        client.say(f"{standing.game.capitalize()}: {rating}.")
        if len(standing.ratings) > 1:
            client.say(f"Latest ratings: {listed(standing.ratings[-RATINGS_READ:])}.")
        if any(standing.against_players):
            client.say(f"Against players: {_record(standing.against_players)}.")
        if any(standing.against_computers):
            client.say(f"Against computers: {_record(standing.against_computers)}.")
        for level, record in standing.against_levels.items():
            client.say(f"Against the {level}: {_record(record)}.")
        for best in standing.bests:
            rules = f" ({best.rules})" if best.rules else ""
            client.say(f"{best.label}: {best.text}{rules}.")


@ARCHIVE.command("history [NAME]", "your finished matches, or someone else's public ones")
async def history(client: PlainClient, rest: str) -> None:
    await _list_finished(client, client.name_meant(rest) or None, everyone=False)


@ARCHIVE.command("recent [BOTS]", "the latest public matches; recent bots lists theirs")
async def recent(client: PlainClient, rest: str) -> None:
    if rest.lower() not in ("", "bots"):
        raise Refusal(RefusalCode.MALFORMED, "Write recent, or recent bots.")
    await _list_finished(client, None, everyone=True, bots=bool(rest))


async def _list_finished(
    client: PlainClient,
    name: str | None,
    before: float = math.inf,
    *,
    everyone: bool,
    bots: bool = False,
) -> None:
    history = client.session.history
    read = (
        partial(history.recent, bots=bots) if everyone else partial(history.finished_matches, name)
    )
    found = await read(before=before, limit=PAGE + 1)
    shown = found[:PAGE]
    client.say_numbered(
        (match, listings.finished_match(match, client.session.player.zone, own=not name))
        for match in shown
    )
    client.on_more = None
    if len(found) > PAGE:
        last = shown[-1].ended_at or 0
        client.on_more = partial(_list_finished, client, name, last, everyone=everyone, bots=bots)
    or_more = ", or more" if client.on_more else ""
    advice = f"Type replay, review or export and a number{or_more}."
    client.say(advice if found else "There are no finished matches.")


@ARCHIVE.command("more", "the next page of a list, or a review turn by turn")
async def more(client: PlainClient, _rest: str) -> None:
    if client.on_more is None:
        raise Refusal(RefusalCode.ILLEGAL, "There is no more.")
    await client.on_more()


async def _finished_match(client: PlainClient, typed: str) -> CurrentReplay:
    """The match named, or else the one being replayed, the open one or the latest."""
    history = client.session.history
    if typed:
        wanted = match_id(client, typed)
    elif client.replaying:
        return client.replaying
    elif client.current:
        wanted = client.handle.id
    elif latest := await history.finished_matches(limit=1):
        wanted = latest[0].id
    else:
        raise Refusal(
            RefusalCode.NOT_FOUND, "You have no finished match. Type recent for other people's."
        )
    found = await history.replay(wanted)
    return CurrentReplay(found, found.seat_of(client.session.player.id))


@ARCHIVE.command("share [MATCH]", "what to send a friend, to watch or replay a match")
async def share(client: PlainClient, rest: str) -> None:
    if client.current and not (rest or client.replaying or client.current.view.game.outcome):
        client.stream.write(client.session.invitations(client.handle.watch_command))
        return
    match = await _finished_match(client, rest)
    client.stream.write(client.session.invitations(match.replay.command(match.position)))


@ARCHIVE.command("export [MATCH]", "a finished match as text, to keep")
async def export(client: PlainClient, rest: str) -> None:
    client.stream.write(format_export((await _finished_match(client, rest)).replay).splitlines())


@ARCHIVE.command("review [MATCH]", "how well you played, and how lucky you were")
async def review(client: PlainClient, rest: str) -> None:
    match = await _finished_match(client, rest)
    if match.you is None:
        client.say(f"In this review, you are {match.replay.players[0].name}.")
    found = match.review = await client.session.history.review(match.replay, match.you or 0)
    client.reviewed = match
    details = found.details()

    async def say_details() -> None:
        client.on_more = None
        client.say(*details)

    client.on_more = say_details if details else None
    client.say(*found.summary())
    if found.decisions:
        questions = (f"{n}. {found.question(each)}" for n, each in enumerate(found.decisions, 1))
        client.say("What mattered most:", *questions)
        client.say(
            "Type try and a number to find a better move, or answer and a number to be told."
        )
    if details:
        client.say("Type more to hear it turn by turn, with the best moves.")


def _reviewed(client: PlainClient) -> tuple[CurrentReplay, Review]:
    match = client.reviewed
    if match is None or match.review is None:
        raise Refusal(RefusalCode.ILLEGAL, "Type review first, to hear what there is to try.")
    if not match.review.decisions:
        raise Refusal(RefusalCode.NOT_FOUND, "That review found no decision to better.")
    return match, match.review


def _decision(found: Review, command: str, typed: str) -> Decision:
    numbered = {str(number): each for number, each in enumerate(found.decisions, 1)}
    if typed not in numbered:
        choices = listed((f"{command} {number}" for number in numbered), "or")
        raise Refusal(RefusalCode.NOT_FOUND, f"Type {choices}.")
    return numbered[typed]


@ARCHIVE.command("answer [NUMBER]", "the better move in one of the last review's decisions")
async def answer(client: PlainClient, rest: str) -> None:
    if client.practising and not rest:
        client.say(client.practising.practice.answer)
        return
    _, found = _reviewed(client)
    decision = _decision(found, "answer", rest or "1")
    client.say(found.question(decision), found.answer(decision))


@ARCHIVE.command("try [NUMBER]", "play one of the last review's decisions again, secrets hidden")
async def try_decision(client: PlainClient, rest: str) -> None:
    match, found = _reviewed(client)
    decision = _decision(found, "try", rest or "1")
    match.replay = await client.session.history.play_through(match.replay)
    # Or a move meant for the one would be made in the other.
    if client.current and client.current.view.playing:
        raise Refusal(RefusalCode.ILLEGAL, "Finish this match first, or type leave.")
    practice = Practice(match.replay, found, decision)
    client.replaying, client.practising = None, CurrentPractice(practice)
    description = client.description()
    client.say(practice.task, *description.board(()), description.how_to_move())


@REPLAY.command("replay [MATCH]", "step through a finished match, with nothing hidden")
async def replay(client: PlainClient, rest: str) -> None:
    client.require_free()
    match = await _finished_match(client, rest)
    match.replay = await client.session.history.play_through(match.replay)
    client.require_free()
    client.replaying, client.practising, match.position = match, None, 0
    players = " against ".join(player.label for player in match.replay.players)
    client.say(
        f"Replay of {match.replay.config.variant}: {players}. Match {match.replay.id}.",
        f"It has {count(len(match.positions) - 1, 'turn')}. Press Enter for the next.",
        "Or type back, turn and a number, board, fleet, heat, or lobby.",
    )


def _replaying(client: PlainClient) -> CurrentReplay:
    if client.replaying is None:
        raise Refusal(RefusalCode.ILLEGAL, "That is for a replay. Type history to choose one.")
    return client.replaying


def _match_to_step_in(client: PlainClient) -> CurrentMatch | None:
    return None if client.replaying or client.practising else client.current


def _position(client: PlainClient) -> int:
    current = _match_to_step_in(client)
    return current.turns_shown if current else _replaying(client).position


def _go_to(client: PlainClient, position: int) -> None:
    if current := _match_to_step_in(client):
        client.say(*current.step_to(position))
        return
    match = _replaying(client)
    last = len(match.positions) - 1
    match.position = max(0, min(position, last))
    if match.position:
        events = match.description().events_from(len(match.positions[match.position - 1].events))
        client.say(f"Turn {match.position}.", *events)
    else:
        client.say("The start, after setting up.")
    if match.position == last:
        names = [player.name for player in match.replay.players]
        ending = match.replay.config.game.describe_outcome(match.replay.outcome, names, match.you)
        client.say(f"The end. {ending}")


@REPLAY.command("next", "one turn on; so does Enter")
async def next_turn(client: PlainClient, _rest: str) -> None:
    _go_to(client, _position(client) + 1)


@REPLAY.command("back", "one turn back")
async def back(client: PlainClient, _rest: str) -> None:
    _go_to(client, _position(client) - 1)


@REPLAY.command("turn NUMBER", "go to that turn; 0 is the start")
async def turn(client: PlainClient, rest: str) -> None:
    if not (rest.isascii() and rest.isdigit() and len(rest) <= 6):
        raise Refusal(RefusalCode.MALFORMED, "Give the turn's number, such as: turn 12")
    _go_to(client, int(rest))


@REPLAY.command("heat", "the likeliest squares for the next shot, or the balance of force")
async def heat(client: PlainClient, _rest: str) -> None:
    match = _replaying(client)
    description = match.description()
    if match.review is None:
        match.review = await client.session.history.review(match.replay, match.you or 0)
    client.say(description.heat(match.review) or "No move of that side follows.")


@on_number(MatchSummary)
async def _choose_match(client: PlainClient, match: MatchSummary, number: str) -> None:
    if match.outcome:
        await replay(client, number)
    elif match.seat is not None:
        await resume(client, number)
    else:
        await watch(client, number)


@ssh_command("export ID", "print a finished match")
async def _print_match(session: Session, arguments: Sequence[str]) -> list[str]:
    if len(arguments) != 1:
        raise Refusal(RefusalCode.MALFORMED, "Write it as: export ID")
    return format_export(await session.history.replay(arguments[0])).splitlines()
