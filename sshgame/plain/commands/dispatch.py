"""Deciding what a typed line means: an answer, a move, a number from a list, or a command."""

import difflib
import re

from sshgame.backend.competition.view import CompetitionSummary
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.people.roster import Person
from sshgame.games import GAMES, quoted
from sshgame.plain.client import PlainClient
from sshgame.plain.commands import competitions, history, lobby, match, people, position
from sshgame.plain.commands.help import COMMANDS
from sshgame.plain.commands.puzzle import run_in_puzzle
from sshgame.plain.games.registry import move_verbs
from sshgame.plain.match import narration
from sshgame.plain.match.current import CurrentMatch
from sshgame.plain.text import listings


def _as_notation(line: str) -> str:
    """Moves are announced as "fire at B7" and "C3 to C4", and dictation writes "B 7"."""
    return re.sub(r"(?i)\b([a-z]) (?=[0-9])", r"\1", re.sub("(?i) (at|to)(?= )", "", line))


async def run_line(client: PlainClient, line: str) -> None:
    """Do what the line asks. Raises Refusal or RulesError."""
    first, _, rest = line.partition(" ")
    word, move = first.lower(), _as_notation(line)
    parts = re.split("[ ,-]+", move.strip(" ,-"))
    on_yes, client.on_yes = client.on_yes, None
    if line.lower() in ("yes", "y") and on_yes:
        await on_yes()
    elif line.lower() in ("yes", "y", "no", "n") or (on_yes and not line):
        client.say("Nothing was done." if on_yes else "No question is open.")
    elif await run_in_puzzle(client, move):
        return
    elif not line:
        await _enter(client)
    elif parts[0].lower() in move_verbs():
        await match.move(client, move)
    elif all(re.fullmatch("[A-Za-z][0-9]{1,3}", part) for part in parts):
        await _squares(client, parts)
    elif (chosen := client.pick(line)) is not None:
        await _choose(client, chosen, line)
    elif word in GAMES:
        await lobby.play(client, line)
    elif word not in COMMANDS:
        near = difflib.get_close_matches(word[:40], [*COMMANDS, *move_verbs()], 1, 0.7)
        advice = f"Did you mean {near[0]}?" if near else "Type help."
        raise Refusal(RefusalCode.MALFORMED, f"{quoted(first)} is not a command. {advice}")
    elif COMMANDS[word].takes(rest):
        await COMMANDS[word].run(client, rest)
    else:
        raise Refusal(RefusalCode.MALFORMED, f"Write it as {COMMANDS[word].explanation}")


async def _enter(client: PlainClient) -> None:
    if client.practising:
        client.say(client.practising.practice.task)
    elif client.replaying:
        await history.next_turn(client, "")
    elif client.current and client.current.earlier:
        client.say(*client.current.step_to_present())
    elif client.current:
        client.say(*narration.situation(client.handle))
    else:
        await lobby.play_or_wait(client)


def _may_move(current: CurrentMatch) -> bool:
    """In an earlier position, squares are questions about it."""
    return current.view.playing and current.earlier is None


async def _squares(client: PlainClient, names: list[str]) -> None:
    if client.practising or (not client.replaying and _may_move(client.require_match())):
        await match.move_by_squares(client, names)
    else:
        for name in names:
            await position.square(client, name)


async def _choose(client: PlainClient, chosen: object, number: str) -> None:
    match chosen:
        case Seek() if chosen.seeker.player_id == client.session.player.id:
            client.say(listings.own_seek(chosen), f"Type cancel {number} to withdraw it.")
        case Seek():
            await lobby.accept(client, number)
        case MatchSummary() if chosen.outcome:
            await history.replay(client, number)
        case MatchSummary() if chosen.seat is not None:
            await lobby.resume(client, number)
        case MatchSummary():
            await lobby.watch(client, number)
        case CompetitionSummary():
            await competitions.standings(client, number)
        case competitions.MatchToWatch():
            await competitions.watch(client, chosen)
        case Person():
            people.offer_choices(client, chosen, number)
        case _:
            client.say(f"To remove that key, type: unlink {number}")
