"""The daily puzzle. While one is open, some words of a match mean the same for it."""

import re
from collections.abc import Sequence

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.puzzle.days import BEING_MADE
from sshgame.backend.puzzle.notes import PuzzleNotes
from sshgame.backend.puzzle.puzzles import Puzzles
from sshgame.backend.puzzle.views import (
    PuzzleCalendar,
    PuzzleDay,
    PuzzleScore,
    PuzzleTime,
    PuzzleView,
)
from sshgame.backend.session.session import Session
from sshgame.durations import duration
from sshgame.games import Illegal, Malformed, Square, all_squares, parse_square
from sshgame.games.puzzle.puzzle import (
    FLEET,
    SHIP_NAMES,
    Draft,
    around_draft,
    as_move,
    moved,
    place_of,
    ships_by_square,
    unplaced,
    with_guess,
)
from sshgame.games.salvo.deduction import Deduction
from sshgame.games.salvo.pencil import Pencil, find_ship, read_pencil, write_pencil
from sshgame.games.salvo.report import Report
from sshgame.games.shooting.fleets import SIZE, Placement, all_placements
from sshgame.plain.client import PlainClient
from sshgame.plain.games.salvo import describe_pencil
from sshgame.plain.games.shooting import span
from sshgame.plain.registry import BEFORE_COMMANDS, CommandGroup, Topic, ssh_command
from sshgame.plain.text.words import wrap_sentences
from sshgame.words import count, listed

PUZZLE = Topic("puzzle", place=50)
SOLVING = CommandGroup()
"""These come before the usual commands while a puzzle is open."""

ADVICE = (
    "Type ship cruiser to hear where one can lie, put cruiser B2 to E2 to place it, "
    "and ready to hand in all four. A wrong answer or a hint adds a minute. "
    "Also: hint, fleet, board, help, lobby."
)
_AFTERWARDS = "Type times, puzzles for the other days, hints for the reasoning, or lobby."


_PUT = re.compile(r"([a-z]+) ([a-z][0-9]+)(?: (across|down)|[ -]+([a-z][0-9]+))")


class CurrentPuzzle:
    def __init__(self, session: Session, view: PuzzleView) -> None:
        self._session = session
        self.view = view
        self.known = Deduction(FLEET, view.rounds)
        self.pencilled = self.known.with_pencil(read_pencil(view.notes.pencil, FLEET))
        self._draft = view.notes.draft

    @property
    def draft(self) -> Draft:
        return self.view.answer or self._draft

    def change(self, *, draft: Draft | None = None, pencil: Pencil | None = None) -> None:
        """Raises Illegal once it is solved."""
        if self.view.answer:
            raise Illegal("This puzzle is solved. Type puzzles for the other days, or lobby.")
        self._draft = draft or self._draft
        if pencil is not None:
            self.pencilled = self.known.with_pencil(pencil)
        notes = PuzzleNotes(self._draft, write_pencil(self.pencilled.pencil))
        self._session.use(Puzzles).save_notes(self.view.day, notes)

    def put(self, typed: str) -> str:
        """Place a ship, and return its name. Raises Malformed or Illegal."""
        ship, placement = _read_placement(typed)
        others = ships_by_square(moved(self.draft, ship, None))
        if taken := next((square for square in placement if square in others), None):
            other = others[taken]
            raise Illegal(f"Your {other} is on {taken}. To lift it, type: clear {other}")
        self.change(draft=moved(self.draft, ship, placement))
        return ship

    def supposed(self, moving: str | None = None) -> Deduction:
        return around_draft(self.pencilled, self.draft, moving)

    def stuck(self) -> list[str]:
        """Return a line for each ship that has no place left."""
        supposed = self.supposed()
        return [
            f"That leaves no place for the {ship.name}."
            for ship in FLEET
            if not (place_of(self.draft, ship.name) or supposed.places(ship.name))
        ]

    def ship_line(self, ship: str) -> str:
        if placement := place_of(self.draft, ship):
            return f"{ship.capitalize()}: placed at {span(placement)}."
        return f"{ship.capitalize()}: {self._how_many_fit(ship)}."

    def places_of(self, ship: str) -> list[str]:
        """Return the rounds that hit a ship, and where that and the player's guesses leave it."""
        supposed, rounds = self.supposed(moving=ship), self.known.rounds_that_hit(ship)
        hit = f"hit in round{'s' * (len(rounds) > 1)} {listed(rounds)}"
        lines = [f"{ship.capitalize()}: {hit}. {self._how_many_fit(ship)}."]
        if not (places := supposed.places(ship)):
            return [*lines, "So another ship or a pencil mark is wrong."]
        lines.append(f"It lies at {listed(map(span, places), 'or')}.")
        if len(places) > 1 and (certain := supposed.certain_squares(ship)):
            lines.append(f"Each place has {listed(sorted(certain))}.")
        return lines

    def _how_many_fit(self, ship: str) -> str:
        left, at_first = len(self.supposed(moving=ship).places(ship)), len(self.known.places(ship))
        if left == at_first:
            return count(left, "place fits", "places fit")
        return f"{count(at_first, 'place')} by its reports, and your guesses leave {left}"

    def contents(self, squares: Sequence[Square]) -> str:
        """Return the shots and the placed ships on these squares. It may be empty."""
        rounds = {shot: report.round for report in self.view.rounds for shot in report.shots}
        parts = [f"{square} round {rounds[square]}" for square in squares if square in rounds]
        ships = ships_by_square(self.draft)
        for name in dict.fromkeys(ships[square] for square in squares if square in ships):
            parts.append(f"your {name} on {listed(s for s in squares if ships.get(s) == name)}")
        return ", ".join(parts)


def _read_placement(typed: str) -> tuple[str, Placement]:
    put = _PUT.fullmatch(typed.lower())
    if put is None:
        raise Malformed("Write: put cruiser B2 to E2, or put cruiser B2 across, or down.")
    name, bow = find_ship(put[1], FLEET), parse_square(put[2], SIZE)
    length = next(ship.length for ship in FLEET if ship.name == name)
    if put[4]:
        stern = parse_square(put[4], SIZE)
    else:
        stern = bow.shifted(length - 1, 0) if put[3] == "across" else bow.shifted(0, length - 1)
    for placement in all_placements(length):
        if {placement[0], placement[-1]} == {bow, stern}:
            return name, placement
    raise Illegal(f"The {name} is {length} long, and must lie straight and on the board.")


TASK = (
    f"A fleet is hidden on A1 to J10: {listed(f'{ship.name} {ship.length}' for ship in FLEET)}. "
    "Ships may touch. Only one fleet fits these reports."
)


def _heading(view: PuzzleView) -> str:
    return f"The puzzle of {view.day:%A} {view.day}: {view.difficulty}."


def _rounds(reports: Sequence[Report]) -> list[str]:
    lines = []
    for report in reports:
        hits = listed(f"{count(n, 'hit')} on the {ship}" for ship, n in report.hits.items())
        shots = ", ".join(map(str, report.shots))
        lines.append(f"Round {report.round}: {shots}. {hits if report.hits else 'No hits'}.")
    return lines


def _grid(reports: Sequence[Report]) -> list[str]:
    """Each square's round, to be solved on paper."""
    number = {shot: str(report.round) for report in reports for shot in report.shots}
    cells = [number.get(square, ".") for square in all_squares(SIZE)]
    rows = [" ".join(cells[row * SIZE : (row + 1) * SIZE]) for row in range(SIZE)]
    return ["   A B C D E F G H I J", *(f"{n:2} {row}" for n, row in enumerate(rows, 1))]


def _time(score: PuzzleScore) -> str:
    time = duration(int(score.seconds))
    return f"{time} ({score.penalties})" if score.penalties else time


def _progress(view: PuzzleView) -> list[str]:
    """The time so far, or the result."""
    if not view.score.solved:
        late = (
            "" if view.is_current else " Only today's puzzle counts for the times and the streak."
        )
        return [f"Your time is running: {_time(view.score)} so far.{late}"]
    result = f"Solved in {_time(view.score)}."
    if view.rank:
        result += f" That is number {view.rank} of the day."
    if view.is_current:
        result += f" Your streak is {count(view.streak.days, 'day')}."
    return [result, "To share:", view.share_line or ""]


def _times(rows: Sequence[PuzzleTime]) -> list[str]:
    lines = [f"Number {row.rank}: {row.label}, {_time(row.score)}." for row in rows]
    return lines or ["Nobody has a time for that day."]


def _day(day: PuzzleDay) -> str:
    state = "not opened"
    if day.score:
        state = f"solved in {_time(day.score)}" if day.score.solved else "begun"
    return f"{day.day:%A} {day.day}, {day.difficulty}: {state}."


def _calendar(own: PuzzleCalendar) -> list[str]:
    """The last week, and the older days that were opened."""
    days = [day for back, day in enumerate(own.days) if back < 7 or day.score]
    return [
        f"Your streak is {count(own.streak.days, 'day')}. Your longest is {own.streak.longest}.",
        *map(_day, days),
        f"Type daily and a date, back to {own.days[-1].day}.",
    ]


def _open(client: PlainClient) -> CurrentPuzzle:
    if not isinstance(client.pastime, CurrentPuzzle):
        raise Refusal(RefusalCode.ILLEGAL, "No puzzle is open. Type daily.")
    return client.pastime


@PUZZLE.command("daily [DATE]", "today's puzzle, or an earlier one; it starts your time", "puzzle")
async def daily(client: PlainClient, rest: str) -> None:
    client.require_free()
    if not await client.session.use(Puzzles).is_made(rest or None):
        client.say(BEING_MADE)
    view = await client.session.use(Puzzles).open(rest or None)
    # A match may have begun while the puzzle was being made.
    client.require_free()
    client.leave_match()
    client.pastime = CurrentPuzzle(client.session, view)
    client.say(_heading(view))
    if view.score.solved:
        client.say(*_progress(view), _AFTERWARDS)
        return
    client.say(TASK, *_rounds(view.rounds), *_progress(view))
    if any(view.notes.draft):
        await fleet(client, "")
    client.say(ADVICE)


@PUZZLE.command("puzzles", "your streak, and the earlier days", "streak")
async def puzzles(client: PlainClient, _rest: str) -> None:
    client.say(*_calendar(await client.session.use(Puzzles).calendar()))


@PUZZLE.command("times [DATE]", "who solved a day's puzzle, the quickest first")
async def times(client: PlainClient, rest: str) -> None:
    open_day = client.pastime.view.day if isinstance(client.pastime, CurrentPuzzle) else None
    client.say(*_times(await client.session.use(Puzzles).times(rest or open_day)))


@PUZZLE.command("hint", "the next step of the open puzzle, which adds a minute")
async def hint(client: PlainClient, _rest: str) -> None:
    puzzle = _open(client)
    puzzle.view = view = await client.session.use(Puzzles).hint(puzzle.view.day, puzzle.draft)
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
    client.say(TASK, *_rounds(_open(client).view.rounds))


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
    correct, puzzle.view = await client.session.use(Puzzles).solve(move, puzzle.view.day)
    if puzzle.view.score.solved:
        verdict = "That is the fleet." if correct else "That is not the fleet."
        client.say(verdict, *_progress(puzzle.view), _AFTERWARDS)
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
        puzzle.change(pencil=with_guess(puzzle.pencilled.pencil, square, guess))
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


@SOLVING.command("square SQUARE", "its round, and your ship there")
async def square(client: PlainClient, rest: str) -> None:
    puzzle, at = _open(client), parse_square(rest, SIZE)
    client.say(f"{puzzle.contents([at]) or f'{at} untried'}.")


@SOLVING.command("clock", "your time so far, or your result and a line to share", "time", "share")
async def clock(client: PlainClient, _rest: str) -> None:
    puzzle = _open(client)
    puzzle.view = await client.session.use(Puzzles).open(puzzle.view.day)
    client.say(*_progress(puzzle.view))


@SOLVING.command("leave", "close the puzzle; your ships are kept, and your time runs on")
async def leave(client: PlainClient, _rest: str) -> None:
    client.leave_match()
    client.say("The puzzle is closed. Type lobby, or daily to open it again.")


@SOLVING.command("help", "these words", "?", "commands")
async def _help(client: PlainClient, _rest: str) -> None:
    client.say(*(command.explanation for command in (*SOLVING.commands, *PUZZLE.commands)))


@BEFORE_COMMANDS.subscribe
async def _run_in_puzzle(client: PlainClient, line: str) -> bool:
    """Return whether a puzzle is open and the line, in the notation, was for it."""
    if not isinstance(client.pastime, CurrentPuzzle) or client.replaying or client.practising:
        return False
    word, _, rest = line.lower().partition(" ")
    if not line:
        await fleet(client, "")
        client.say(_AFTERWARDS if client.pastime.view.score.solved else ADVICE)
    elif line.upper() in map(str, all_squares(SIZE)):
        await square(client, line)
    elif word not in SOLVING.by_word or (word in ("help", "rules") and rest):
        return False
    else:
        await SOLVING.by_word[word].run(client, rest)
    return True


@ssh_command("daily [DATE]", "print the daily puzzle, which starts your time")
async def _print_puzzle(session: Session, day: Sequence[str]) -> list[str]:
    """It starts the player's time, as any sight of the puzzle does. Raises Refusal."""
    view = await session.use(Puzzles).open(" ".join(day) or None)
    after = _progress(view)
    if not view.score.solved:
        after.append(f"To answer, press d in the lobby, or in plain mode type: daily {view.day}")

    def wrapped(*texts: str) -> list[str]:
        return [line for text in texts for line in wrap_sentences(text)]

    return [
        *wrapped(_heading(view), TASK),
        "",
        *_grid(view.rounds),
        "",
        *wrapped(*_rounds(view.rounds)),
        "",
        *wrapped(*after),
    ]
