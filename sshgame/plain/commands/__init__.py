"""Everything that a reader can type."""

import difflib
import re

from sshgame.backend import MatchSummary, Refusal, RefusalCode, Seek
from sshgame.games import GAMES, quoted
from sshgame.plain import listings, narration
from sshgame.plain.commands import account, history, learning, lobby, match, position
from sshgame.plain.commands.topic import Command
from sshgame.plain.console import Console

GOODBYE = "Goodbye."
MOVE_VERBS = ("place", "fire", "move", "attack")

TOPICS = {
    topic.name: topic
    for topic in (
        lobby.LOBBY,
        learning.LEARNING,
        match.SETUP,
        position.POSITION,
        match.MATCH,
        match.CHAT,
        history.ARCHIVE,
        history.REPLAY,
        account.ACCOUNT,
    )
}


@lobby.LOBBY.command("quit", "disconnect; unfinished matches are kept", "exit", "bye")
async def _quit(console: Console, _rest: str) -> None:
    console.session.end(GOODBYE)


@learning.LEARNING.command("help [TOPIC or COMMAND]", "what you can type", "?", "commands")
async def _help(console: Console, rest: str) -> None:
    word, sitting = rest.lower(), console.sitting
    if word in TOPICS:
        if word == "setup" and sitting and sitting.setting_up:
            console.say(*narration.description_of(sitting.handle.view).how_to_set_up())
        console.say(*(command.explanation for command in TOPICS[word].commands))
    elif word in COMMANDS:
        console.say(COMMANDS[word].explanation)
    elif word in GAMES:
        await learning.rules(console, word)
    else:
        console.say(*_help_here(console), f"For more, type help and one of: {', '.join(TOPICS)}.")


def _help_here(console: Console) -> list[str]:
    asking = "To hear the position: board, row 3, square B7, fleet, moves C3, clock, last."
    sitting = console.sitting
    if console.replaying:
        return ["In a replay: Enter or next, back, turn 12, heat, review, lobby.", asking]
    if sitting is None:
        return [
            "To play: play, computer, host, join CODE, challenge NAME, learn.",
            "Add a game to choose it, such as: play salvo.",
            "Also: lobby, games, rules, matches, watch, history, leaderboard, account, quit.",
        ]
    if not sitting.unfinished:
        return [asking, "Also: rematch, review, replay, export, rules, lobby, quit."]
    told = narration.description_of(sitting.handle.view)
    how = "To set up: place random, or shuffle, put and ready."
    return [
        how if sitting.setting_up else told.how_to_move(),
        asking,
        "Also: say, draw, resign, rules, leave, quit.",
    ]


COMMANDS: dict[str, Command] = {
    word: command
    for topic in TOPICS.values()
    for command in topic.commands
    for word in (command.name, *command.aliases)
}


def _as_notation(line: str) -> str:
    """Moves are announced as "fire at B7" and "C3 to C4", and dictation writes "B 7"."""
    return re.sub(r"(?i)\b([a-z]) (?=[0-9])", r"\1", re.sub("(?i) (at|to)(?= )", "", line))


async def obey(console: Console, line: str) -> None:
    first, _, rest = line.partition(" ")
    word, move = first.lower(), _as_notation(line)
    parts = re.split("[ ,-]+", move.strip(" ,-"))
    on_yes, console.on_yes = console.on_yes, None
    if line.lower() in ("yes", "y") and on_yes:
        await on_yes()
    elif line.lower() in ("yes", "y", "no", "n") or (on_yes and not line):
        console.say("Nothing was done." if on_yes else "No question is open.")
    elif not line:
        await _enter(console)
    elif parts[0].lower() in MOVE_VERBS:
        await match.move(console, move)
    elif all(re.fullmatch("[A-Za-z][0-9]{1,3}", part) for part in parts):
        await _squares(console, parts)
    elif (chosen := console.pick(line)) is not None:
        await _choose(console, chosen, line)
    elif word in GAMES:
        await lobby.play(console, line)
    elif word not in COMMANDS:
        near = difflib.get_close_matches(word[:40], [*COMMANDS, *MOVE_VERBS], 1, 0.7)
        advice = f"Did you mean {near[0]}?" if near else "Type help."
        raise Refusal(RefusalCode.MALFORMED, f"{quoted(first)} is not a command. {advice}")
    elif COMMANDS[word].takes(rest):
        await COMMANDS[word].run(console, rest)
    else:
        raise Refusal(RefusalCode.MALFORMED, f"Write it as {COMMANDS[word].explanation}")


async def _enter(console: Console) -> None:
    if console.replaying:
        await history.next_turn(console, "")
    elif console.sitting:
        console.say(*narration.situation(console.handle))
    else:
        await lobby.play_or_wait(console)


async def _squares(console: Console, names: list[str]) -> None:
    if console.replaying or not console.seated.unfinished:
        for name in names:
            await position.square(console, name)
    else:
        await match.move_by_squares(console, names)


async def _choose(console: Console, chosen: object, number: str) -> None:
    match chosen:
        case Seek() if chosen.seeker.player_id == console.session.player.id:
            console.say(listings.own_seek(chosen), f"Type cancel {number} to withdraw it.")
        case Seek():
            await lobby.accept(console, number)
        case MatchSummary() if chosen.outcome:
            await history.replay(console, number)
        case MatchSummary() if chosen.seat is not None:
            await lobby.resume(console, number)
        case MatchSummary():
            await lobby.watch(console, number)
        case _:
            console.say(f"To remove that key, type: unlink {number}")
