"""Deciding what a typed line means: an answer, a move, a number from a list, or a command."""

import difflib
import re

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.games import GAMES, quoted
from sshgame.plain.client import PlainClient
from sshgame.plain.features import history, lobby, match, position
from sshgame.plain.games.registry import move_verbs
from sshgame.plain.match import narration
from sshgame.plain.match.current import CurrentMatch
from sshgame.plain.registry import BEFORE_COMMANDS, COMMANDS, ON_NUMBER
from sshgame.plain.text.words import as_notation


async def run_line(client: PlainClient, line: str) -> None:
    """Do what the line asks. Raises Refusal or RulesError."""
    first, _, rest = line.partition(" ")
    word, move = first.lower(), as_notation(line)
    parts = re.split("[ ,-]+", move.strip(" ,-"))
    on_yes, client.on_yes = client.on_yes, None
    on_answer, client.on_answer = client.on_answer, None
    if line.lower() in ("yes", "y") and on_yes:
        await on_yes()
    elif on_answer and line.lower() in ("no", "n", ""):
        client.say("Nothing was done.")
    elif on_answer and word not in COMMANDS:
        try:
            await on_answer(line)
        except Refusal:
            client.on_answer = on_answer
            raise
    elif line.lower() in ("yes", "y", "no", "n") or (on_yes and not line):
        client.say("Nothing was done." if on_yes else "No question is open.")
    elif await _taken_by_feature(client, move):
        return
    elif not line:
        await _enter(client)
    elif parts[0].lower() in move_verbs():
        await match.move_by_verb(client, move)
    elif all(re.fullmatch("[A-Za-z][0-9]{1,3}", part) for part in parts):
        await _squares(client, parts)
    elif (chosen := client.pick(line)) is not None:
        await ON_NUMBER[type(chosen)](client, chosen, line)
    elif word in GAMES:
        await lobby.play(client, line)
    elif word not in COMMANDS:
        near = difflib.get_close_matches(word[:40], [*COMMANDS, *move_verbs()], 1, 0.7)
        advice = f"Did you mean {near[0]}?" if near else "Type help."
        raise Refusal(RefusalCode.MALFORMED, f"{quoted(first)} is not a command. {advice}")
    else:
        await COMMANDS[word].run(client, rest)


async def _taken_by_feature(client: PlainClient, line: str) -> bool:
    for subscriber in BEFORE_COMMANDS:
        if await subscriber(client, line):
            return True
    return False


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
