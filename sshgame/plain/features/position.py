"""Questions about the position, and guesses about it: in a match, while watching or in a replay."""

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.work.loop_turns import Steps
from sshgame.backend.match.notes import PENCIL_NOTE
from sshgame.durations import duration
from sshgame.games import Square
from sshgame.games.squares import all_squares, parse_square
from sshgame.plain.client import PlainClient
from sshgame.plain.games.description import AnyDescription
from sshgame.plain.match import narration
from sshgame.plain.registry import Topic
from sshgame.plain.text.words import sentence, wrap_sentences
from sshgame.words import count

POSITION = Topic("position", place=30)
DRAFT_ADVICE = "Type ready to play with this, shuffle, or help setup."
_SIDES = {"": (), "mine": (0,), "my": (0,), "theirs": (1,), "their": (1,), "both": (0, 1)}
THINKING = Topic("thinking", place=35)


def _drafting(client: PlainClient) -> bool:
    return not (client.practising or client.replaying) and client.require_match().setting_up


def _sides(description: AnyDescription, typed: str) -> list[int]:
    if typed.lower() not in _SIDES:
        raise Refusal(RefusalCode.MALFORMED, "Add mine, theirs, both, or nothing.")
    return [description.sides[index] for index in _SIDES[typed.lower()]]


@POSITION.command("board [mine or theirs]", "the board, row by row", "look")
async def board(client: PlainClient, rest: str) -> None:
    description = client.description()
    client.say(*description.board(_sides(description, rest)))
    if _drafting(client):
        client.say(DRAFT_ADVICE)


@POSITION.command("row NUMBER", "one row, such as: row 3")
async def row(client: PlainClient, rest: str) -> None:
    description = client.description()
    if rest not in (str(number + 1) for number in range(description.size)):
        raise Refusal(RefusalCode.MALFORMED, f"The rows are 1 to {description.size}.")
    client.say(*description.line(f"row {rest}", description.row(int(rest) - 1)))


@POSITION.command("column LETTER", "one column, such as: column B", "col")
async def column(client: PlainClient, rest: str) -> None:
    description, letter = client.description(), rest.upper()
    squares = [square for square in all_squares(description.size) if str(square)[0] == letter]
    if not squares:
        last = str(Square(description.size - 1, 0))[0]
        raise Refusal(RefusalCode.MALFORMED, f"The columns are A to {last}.")
    client.say(*description.line(f"column {letter}", squares))


@POSITION.command("square SQUARE", "one square, such as: square B7")
async def square(client: PlainClient, rest: str) -> None:
    description = client.description()
    client.say(*description.square(parse_square(rest.replace(" ", ""), description.size)))


@POSITION.command("fleet [mine or theirs]", "the ships: where, how damaged, and which are lost")
async def fleet(client: PlainClient, rest: str) -> None:
    description = client.description()
    drafting = _drafting(client)
    usual = description.sides[:1] if drafting else description.sides
    for seat in _sides(description, rest) or usual:
        client.say(*description.fleet(seat))
    if drafting:
        client.say(DRAFT_ADVICE)


@POSITION.command("moves [SQUARE]", "what can be played, or played from one square")
async def moves(client: PlainClient, rest: str) -> None:
    description = client.description()
    client.say(
        *description.moves(parse_square(rest.replace(" ", ""), description.size) if rest else None)
    )


@POSITION.command("last", "each side's latest move")
async def last(client: PlainClient, _rest: str) -> None:
    description = client.description()
    client.say(
        *description.events_from(len(description.view.events) - 2) or ["Nobody has moved yet."]
    )


@POSITION.command("log", "every move so far")
async def log(client: PlainClient, _rest: str) -> None:
    lines = await client.session.work.compute(_log_lines(client.description()))
    client.stream.write(lines or ["Nobody has moved yet."])


def _log_lines(description: AnyDescription) -> Steps[list[str]]:
    lines: list[str] = []
    for index in range(len(description.view.events)):
        lines.extend(wrap_sentences(description.log_line(index)))
        yield
    return lines


@POSITION.command("clock", "the time that each side has left, and whose move it is", "time")
async def clock(client: PlainClient, _rest: str) -> None:
    handle = client.handle
    description, left = narration.description_of(handle.view), handle.time_left()
    if left is None:
        client.say("This match has no clock.")
    else:
        client.say(
            *(
                sentence(f"{description.whose(s)} time: {duration(left[s])}.")
                for s in description.sides
            )
        )
    if handle.view.game.turn and (opening := handle.opening_left()):
        ending = "lost" if handle.view.in_competition else "aborted"
        client.say(f"Without a first move, the match is {ending} in {duration(opening)}.")
    client.say(*narration.situation(handle))


@POSITION.command("spectators", "how many are watching this match", "watchers")
async def spectators(client: PlainClient, _rest: str) -> None:
    watching = client.handle.view.spectators
    client.say(
        f"{count(watching, 'person is', 'people are')} watching."
        if watching
        else "Nobody is watching."
    )


def _note(client: PlainClient) -> str:
    """The marks are about the open match, so a replay has none."""
    if client.practising or client.replaying:
        return ""
    return client.handle.notes.get(PENCIL_NOTE, "")


@THINKING.command("ship [WHICH]", "what the announcements leave open for an enemy ship", "ships")
async def ship(client: PlainClient, rest: str) -> None:
    client.say(*client.description().ship(rest, _note(client)))


@THINKING.command(
    "pencil [SQUARE GUESS]", "note a guess, or with none rub it out; alone, it lists them", "mark"
)
async def pencil(client: PlainClient, rest: str) -> None:
    description = client.require_match().description()
    if not rest:
        client.say(*description.pencil_marks(client.handle.notes.get(PENCIL_NOTE, "")))
        return
    if client.require_match().earlier:
        raise Refusal(RefusalCode.ILLEGAL, "Ships have moved since. Press Enter to return first.")
    name, _, guess = rest.partition(" ")
    square = parse_square(name, description.size)
    client.say(*description.pencilled(square, client.handle.pencil(square, guess)))


@THINKING.command("erase", "rub out every pencil mark")
async def erase(client: PlainClient, _rest: str) -> None:
    handle = client.handle

    async def rub_out() -> None:
        handle.save_notes(pencil="")
        client.say("Nothing is pencilled now.")

    client.confirm("Rub out every pencil mark?", rub_out)
