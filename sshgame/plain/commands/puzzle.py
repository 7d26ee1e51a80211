"""The daily puzzle. While one is open, some words of a match mean the same for it."""

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.games import Square, all_squares, parse_square
from sshgame.games.puzzle.draft import SHIP_NAMES, as_move, moved, place_of, unplaced
from sshgame.games.puzzle.puzzle import FLEET
from sshgame.games.salvo.knowledge import with_mark
from sshgame.games.salvo.pencil import find_ship
from sshgame.games.shooting.fleets import SIZE
from sshgame.plain.client import PlainClient
from sshgame.plain.commands.groups import CommandGroup
from sshgame.plain.games.salvo_tools import describe_pencil, describe_square
from sshgame.plain.puzzle import words
from sshgame.plain.puzzle.current import CurrentPuzzle
from sshgame.words import listed

PUZZLE = CommandGroup("puzzle")
SOLVING = CommandGroup("solving")
"""These come before the usual commands while a puzzle is open."""

ADVICE = (
    "Type ship cruiser to hear where one can lie, put cruiser B2 to E2 to place it, "
    "and ready to hand in all four. A wrong answer or a hint adds a minute. "
    "Also: hint, fleet, board, help, lobby."
)
_AFTERWARDS = "Type times, puzzles for the other days, hints for the reasoning, or lobby."


def _open(client: PlainClient) -> CurrentPuzzle:
    if client.puzzle is None:
        raise Refusal(RefusalCode.ILLEGAL, "No puzzle is open. Type daily.")
    return client.puzzle


@PUZZLE.command("daily [DATE]", "today's puzzle, or an earlier one; it starts your time", "puzzle")
async def daily(client: PlainClient, rest: str) -> None:
    client.require_free()
    view = await client.session.puzzles.open(rest or None)
    # A match may have begun while the puzzle was being made.
    client.require_free()
    client.leave_match()
    client.puzzle = CurrentPuzzle(client.session, view)
    client.say(words.heading(view))
    if view.score.solved:
        client.say(*words.progress(view), _AFTERWARDS)
        return
    client.say(words.TASK, *words.rounds(view.rounds), *words.progress(view))
    if any(view.notes.draft):
        await fleet(client, "")
    client.say(ADVICE)


@PUZZLE.command("puzzles", "your streak, and the earlier days", "streak")
async def puzzles(client: PlainClient, _rest: str) -> None:
    client.say(*words.calendar(await client.session.puzzles.calendar()))


@PUZZLE.command("times [DATE]", "who solved a day's puzzle, the quickest first")
async def times(client: PlainClient, rest: str) -> None:
    open_day = client.puzzle.view.day if client.puzzle else None
    client.say(*words.times(await client.session.puzzles.times(rest or open_day)))


@PUZZLE.command("hint", "the next step of the open puzzle, which adds a minute")
async def hint(client: PlainClient, _rest: str) -> None:
    puzzle = _open(client)
    puzzle.view = view = await client.session.puzzles.hint(puzzle.view.day, puzzle.draft)
    if view.score.solved:
        await hints(client, "")
    else:
        client.say(f"Hint {len(view.hints)}, for one minute: {view.hints[-1].text}")


@SOLVING.command("hints", "the hints that you have had, again and free")
async def hints(client: PlainClient, _rest: str) -> None:
    given = [f"Step {n}: {each.text}" for n, each in enumerate(_open(client).view.hints, 1)]
    client.say(*given or ["You have had no hint. Type hint for one: it adds a minute."])


@SOLVING.command("log", "the task, and every round's report", "rounds", "rules")
async def log(client: PlainClient, _rest: str) -> None:
    client.say(words.TASK, *words.rounds(_open(client).view.rounds))


@SOLVING.command("fleet", "each ship: where you have put it, or how many places fit")
async def fleet(client: PlainClient, _rest: str) -> None:
    client.say(*map(_open(client).ship_line, SHIP_NAMES))


@SOLVING.command("ship [WHICH]", "where one can lie, if your other guesses are right", "ships")
async def ship(client: PlainClient, rest: str) -> None:
    if not rest:
        await fleet(client, "")
        return
    puzzle, name = _open(client), find_ship(rest, FLEET)
    client.say(*puzzle.places_of(name))
    if place_of(puzzle.draft, name):
        client.say(puzzle.ship_line(name))


@SOLVING.command("put SHIP WHERE", "such as: put cruiser B2 to E2, or put cruiser B2 across")
async def put(client: PlainClient, rest: str) -> None:
    puzzle = _open(client)
    client.say(puzzle.ship_line(puzzle.put(rest)), *puzzle.stuck())
    if not unplaced(puzzle.draft):
        client.say("All four are placed. Type ready to hand them in.")


@SOLVING.command("clear [SHIP]", "lift one ship off the board, or all of them", "lift")
async def clear(client: PlainClient, rest: str) -> None:
    puzzle = _open(client)
    for name in [find_ship(rest, FLEET)] if rest else SHIP_NAMES:
        puzzle.change(draft=moved(puzzle.draft, name, None))
    await fleet(client, "")


@SOLVING.command("ready", "hand in the ships that you have put")
async def ready(client: PlainClient, _rest: str) -> None:
    draft = _open(client).draft
    if missing := unplaced(draft):
        raise Refusal(RefusalCode.ILLEGAL, f"Put the {listed(missing)} first.")
    await _hand_in(client, as_move(draft))


@SOLVING.command("place ENDS", "hand in a whole fleet: place A1-E1 A2-D2 A3-C3 A4-B4", "solve")
async def place(client: PlainClient, rest: str) -> None:
    await _hand_in(client, rest if rest.lower().startswith("place") else f"place {rest}")


async def _hand_in(client: PlainClient, move: str) -> None:
    puzzle = _open(client)
    correct, puzzle.view = await client.session.puzzles.solve(move, puzzle.view.day)
    if puzzle.view.score.solved:
        verdict = "That is the fleet." if correct else "That is not the fleet."
        client.say(verdict, *words.progress(puzzle.view), _AFTERWARDS)
    else:
        client.say("That is not the fleet. A minute is added.")


@SOLVING.command(
    "pencil [SQUARE GUESS]", "note a ship or water, or with no guess rub it out", "mark"
)
async def pencil(client: PlainClient, rest: str) -> None:
    puzzle = _open(client)
    if rest:
        name, _, typed = rest.partition(" ")
        square = parse_square(name, SIZE)
        guess = find_ship(typed, FLEET, or_water=True) if typed else ""
        puzzle.change(pencil=with_mark(puzzle.known, puzzle.pencilled.pencil, square, guess))
    client.say(*describe_pencil(puzzle.pencilled.pencil), *puzzle.stuck())


@SOLVING.command("erase", "rub out every pencil mark")
async def erase(client: PlainClient, _rest: str) -> None:
    puzzle = _open(client)

    async def rub_out() -> None:
        puzzle.change(pencil={})
        client.say("Nothing is pencilled now.")

    client.confirm("Rub out every pencil mark?", rub_out)


def _say_line(client: PlainClient, title: str, squares: list[Square]) -> None:
    client.say(f"{title}: {_open(client).contents(squares) or 'no shots'}.")


@SOLVING.command("board", "the shots and your ships, row by row", "look")
async def board(client: PlainClient, _rest: str) -> None:
    for number in range(1, SIZE + 1):
        await row(client, str(number))


@SOLVING.command("row NUMBER", "one row, such as: row 3")
async def row(client: PlainClient, rest: str) -> None:
    squares = [square for square in all_squares(SIZE) if str(square.row + 1) == rest]
    if not squares:
        raise Refusal(RefusalCode.MALFORMED, f"The rows are 1 to {SIZE}.")
    _say_line(client, f"Row {rest}", squares)


@SOLVING.command("column LETTER", "one column, such as: column B", "col")
async def column(client: PlainClient, rest: str) -> None:
    squares = [square for square in all_squares(SIZE) if str(square)[0] == rest.upper()]
    if not squares:
        raise Refusal(RefusalCode.MALFORMED, "The columns are A to J.")
    _say_line(client, f"Column {rest.upper()}", squares)


@SOLVING.command("square SQUARE", "its round, and the ships that fit there")
async def square(client: PlainClient, rest: str) -> None:
    puzzle, at = _open(client), parse_square(rest, SIZE)
    client.say(f"{puzzle.contents([at]) or f'{at} untried'}. {describe_square(puzzle.known, at)}")


@SOLVING.command("clock", "your time so far, or your result and a line to share", "time", "share")
async def clock(client: PlainClient, _rest: str) -> None:
    puzzle = _open(client)
    puzzle.view = await client.session.puzzles.open(puzzle.view.day)
    client.say(*words.progress(puzzle.view))


@SOLVING.command("leave", "close the puzzle; your ships are kept, and your time runs on")
async def leave(client: PlainClient, _rest: str) -> None:
    client.leave_match()
    client.say("The puzzle is closed. Type lobby, or daily to open it again.")


@SOLVING.command("help", "these words", "?", "commands")
async def _help(client: PlainClient, _rest: str) -> None:
    client.say(*(command.explanation for command in (*SOLVING.commands, *PUZZLE.commands)))


_BY_WORD = {word: each for each in SOLVING.commands for word in (each.name, *each.aliases)}


async def run_in_puzzle(client: PlainClient, line: str) -> bool:
    """Return whether a puzzle is open and the line, in the notation, was for it."""
    if client.puzzle is None or client.replaying or client.practising:
        return False
    word, _, rest = line.lower().partition(" ")
    if not line:
        await fleet(client, "")
        client.say(_AFTERWARDS if client.puzzle.view.score.solved else ADVICE)
    elif line.upper() in map(str, all_squares(SIZE)):
        await square(client, line)
    elif word not in _BY_WORD or (word in ("help", "rules") and rest):
        return False
    elif _BY_WORD[word].takes(rest):
        await _BY_WORD[word].run(client, rest)
    else:
        raise Refusal(RefusalCode.MALFORMED, f"Write it as {_BY_WORD[word].explanation}")
    return True
