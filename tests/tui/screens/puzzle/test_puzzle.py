from dataclasses import replace
from unittest.mock import Mock

import pytest

from sshgame.backend.puzzle.notes import PuzzleNotes
from sshgame.backend.puzzle.puzzles import Puzzles
from sshgame.games import all_squares
from sshgame.games.puzzle.puzzle import SHIP_NAMES, ends, read_answer
from sshgame.tui.board.tile import FLAT
from sshgame.tui.screens.puzzle.sheet import PuzzleSheet
from tests.support.puzzles import WRONG_FLEET, made_puzzle
from tests.support.tui.client import Client
from tests.support.tui.snapshots import assert_snapshot

PUZZLE_GRADE = 5


@pytest.fixture
def answer():
    return made_puzzle(PUZZLE_GRADE).answer


async def open_today(screens, name="ada", **terminal):
    client = await screens.connect(name, Client(**terminal))
    await screens.press(client, "d")
    assert "starts your time" in " ".join(client.text.split()) or "running" in client.text
    await screens.press(client, "enter")
    return client


async def place_next_ship(screens, client, placement):
    await screens.press(client, "tab", *str(placement[0]).lower())
    for _ in range(12):
        await screens.press(client, " ")
        if any(line.rstrip().endswith(ends(placement)) for line in ledger(client)):
            return
    raise AssertionError(client.text)


def ledger(client):
    return [line for line in client.lines if "▸" in line]


async def test_solving_it_with_a_hint_and_a_match_in_between(screens, answer):
    ada = await open_today(screens)
    assert_snapshot(ada, __file__, "opened")
    await screens.press(ada, "enter")
    assert "Place the battleship first" in ada.prose
    await screens.press(ada, "n", "enter")
    assert "How to play" in ada.text
    await screens.press(ada, "n", "y")
    assert "Hints" in ada.text and "1:00" in ada.text
    await screens.press(ada, "escape", "enter")
    for placement in answer[:2]:
        await place_next_ship(screens, ada, placement)

    bob = await screens.world.enter("bob")
    await screens.world.pair(ada.session, bob)
    await screens.settle()
    assert "Hints" not in ada.text
    await next(iter(bob.handles.values())).abort()
    ada.listener.call(ada.listener.return_to_lobby)
    await screens.settle()
    assert ends(answer[1]) in ada.text and "Hints" in ada.text

    for placement in answer[2:]:
        await place_next_ship(screens, ada, placement)
    await screens.press(ada, "enter")
    assert "sshgame daily 2027-01-15 (hard): 1:00, 1 hint" in ada.text
    await screens.press(ada, " ", "backspace", "n", "escape")
    assert "ada (you)" in ada.text and "streak 1" in ada.text


async def test_the_smallest_screen_shows_a_hint_in_place_of_the_board(screens):
    ada = await open_today(screens, size=(40, 20))
    await screens.press(ada, "n", "y")
    assert "Hints" in ada.text and "Submarine" not in ada.text
    await screens.press(ada, " ", "escape")
    assert_snapshot(ada, __file__, "hinted")
    await screens.press(ada, "y")
    await ada.resize(80, 24)
    await screens.press(ada, "a", "1")
    assert "Hints" in ada.text and "A1 " in ada.text


async def test_a_wrong_fleet_from_plain_mode_costs_a_minute(screens):
    session = await screens.world.enter("ada")
    view = await session.use(Puzzles).open()
    session.use(Puzzles).save_notes(view.day, PuzzleNotes(read_answer(WRONG_FLEET)))
    ada = await open_today(screens)
    await screens.press(ada, "enter")
    assert "That is not the fleet" in ada.prose and "1:00" in ada.text
    await screens.press(ada, "b", "3", "backspace")
    assert "A3-C3" not in ada.text and "A2-D2" in ada.text


async def test_the_answer_changes_nothing_on_the_screen(screens):
    """The same reports with another stored answer and other hints look the same."""
    seen = []
    for name, day, secrets in (
        ("ada", 0, {}),
        ("bob", 7, {"answer": read_answer(WRONG_FLEET), "hints": ()}),
    ):

        async def make_puzzle(*_, secrets=secrets):
            return replace(made_puzzle(PUZZLE_GRADE), **secrets)

        screens.world.pool.make_puzzle = make_puzzle
        await screens.world.wait(day * 86_400)
        client = await open_today(screens, name)
        seen.append([])
        for key in ("tab", "tab", ".", "tab"):
            await screens.press(client, key)
            seen[-1].append(client.cells[1:])
    assert seen[0] == seen[1]


async def test_the_time_is_shown_running(screens):
    ada = await open_today(screens)
    assert ada.lines[0].rstrip().endswith("0:00")
    await screens.world.wait(75)
    await ada.sees("1:15")


async def test_a_hard_day_marks_nothing_and_takes_any_pencil_mark(screens):
    session = await screens.world.enter("ada")
    view = await session.use(Puzzles).open()
    sheet = PuzzleSheet(view)
    assert {at: tile.text for at, tile in sheet.tiles(FLAT).items()} == {
        shot: str(report.round) for report in view.rounds for shot in report.shots
    }
    for square in all_squares(10):
        sheet.pencil_water(square)
    assert len(PuzzleSheet(replace(view, notes=sheet.notes)).supposed.pencil) == 100


async def test_an_easy_day_marks_only_what_every_place_in_the_ledger_has(screens):
    view = await (await screens.world.enter("ada")).use(Puzzles).open("2027-01-11")
    sheet = PuzzleSheet(view)
    marked = {at: tile.text for at, tile in sheet.tiles(FLAT).items() if tile.hull == "burst"}
    assert marked
    for square, text in marked.items():
        (ship,) = (name for name in SHIP_NAMES if name[0].upper() == text[-1])
        assert all(square in place for place in sheet.places(ship))


async def test_the_page_turns_over_at_midnight(screens):
    ada = await screens.connect("ada")
    timers = []
    ada.listener.settler.call_in = lambda *timer: timers.append(timer) or Mock()
    await screens.press(ada, "d")
    assert "Friday" in ada.text
    seconds, ring = timers[-1]
    await screens.world.wait(seconds + 1)
    ada.listener.call(ring)
    await ada.sees("Saturday")


async def test_an_earlier_day_opens_from_its_row(screens):
    ada = await screens.connect("ada")
    await screens.press(ada, "d", "right", "down", "enter")
    assert "Wed 13 Jan" in ada.lines[0]
