"""Questions about the position, in a match, while watching or in a replay."""

from sshgame.backend import Refusal, RefusalCode
from sshgame.games import Square
from sshgame.games.squares import all_squares, parse_square
from sshgame.plain import narration
from sshgame.plain.commands.topic import Topic
from sshgame.plain.console import Console
from sshgame.plain.descriptions import AnyDescription
from sshgame.plain.descriptions.description import sentence
from sshgame.plain.speech import duration

POSITION = Topic("position")
DRAFT_ADVICE = "Type ready to play with this, shuffle, or help setup."
_SIDES = {"": (), "mine": (0,), "my": (0,), "theirs": (1,), "their": (1,), "both": (0, 1)}


def _drafting(console: Console) -> bool:
    return console.replaying is None and console.seated.setting_up


def _sides(told: AnyDescription, typed: str) -> list[int]:
    if typed.lower() not in _SIDES:
        raise Refusal(RefusalCode.MALFORMED, "Add mine, theirs, both, or nothing.")
    return [told.sides[index] for index in _SIDES[typed.lower()]]


@POSITION.command("board [mine or theirs]", "the board, row by row", "look")
async def board(console: Console, rest: str) -> None:
    told = console.description()
    console.say(*told.board(_sides(told, rest)), *[DRAFT_ADVICE] * _drafting(console))


@POSITION.command("row NUMBER", "one row, such as: row 3")
async def row(console: Console, rest: str) -> None:
    told = console.description()
    if rest not in (str(number + 1) for number in range(told.size)):
        raise Refusal(RefusalCode.MALFORMED, f"The rows are 1 to {told.size}.")
    console.say(*told.line(f"row {rest}", told.row(int(rest) - 1)))


@POSITION.command("column LETTER", "one column, such as: column B", "col")
async def column(console: Console, rest: str) -> None:
    told, letter = console.description(), rest.upper()
    squares = [square for square in all_squares(told.size) if str(square)[0] == letter]
    if not squares:
        last = str(Square(told.size - 1, 0))[0]
        raise Refusal(RefusalCode.MALFORMED, f"The columns are A to {last}.")
    console.say(*told.line(f"column {letter}", squares))


@POSITION.command("square SQUARE", "one square, such as: square B7")
async def square(console: Console, rest: str) -> None:
    told = console.description()
    console.say(*told.square(parse_square(rest.replace(" ", ""), told.size)))


@POSITION.command("fleet [mine or theirs]", "the ships: where, how damaged, and which are lost")
async def fleet(console: Console, rest: str) -> None:
    told = console.description()
    drafting = _drafting(console)
    for seat in _sides(told, rest) or told.sides[: 1 if drafting else None]:
        console.say(*told.fleet(seat))
    if drafting:
        console.say(DRAFT_ADVICE)


@POSITION.command("moves [SQUARE]", "what can be played, or played from one square")
async def moves(console: Console, rest: str) -> None:
    told = console.description()
    console.say(*told.moves(parse_square(rest.replace(" ", ""), told.size) if rest else None))


@POSITION.command("last", "each side's latest move")
async def last(console: Console, _rest: str) -> None:
    told = console.description()
    console.say(*told.events_from(len(told.view.events) - 2) or ["Nobody has moved yet."])


@POSITION.command("log", "every move so far")
async def log(console: Console, _rest: str) -> None:
    console.say(*console.description().events_from(0) or ["Nobody has moved yet."])


@POSITION.command("clock", "the time that each side has left, and whose move it is", "time")
async def clock(console: Console, _rest: str) -> None:
    handle = console.handle
    told, left = narration.description_of(handle.view), handle.time_left()
    if left is None:
        console.say("This match has no clock.")
    else:
        console.say(*(sentence(f"{told.whose(s)} time: {duration(left[s])}.") for s in told.sides))
    if handle.view.game.turn and (opening := handle.opening_left()):
        console.say(f"Without a first move, the match is aborted in {duration(opening)}.")
    console.say(*narration.situation(handle))
