"""Flagship's tools for thinking, on the full screen."""

from types import SimpleNamespace

import pytest

from sshgame.games.flagship import deduction
from sshgame.tui.games.flagship.tiles import losses_lines
from sshgame.tui.screens.match import boards
from tests.support.line_clients import deployment
from tests.support.tui.client import Client
from tests.support.tui.duel import handle_of
from tests.support.tui.snapshots import assert_snapshot

# Red's 6 from C3 loses to Blue's 8 on B5, and Red's other 6 takes its place.
MOVES = ["move C3 C4", "move B6 B5", "attack C4 B4 B5", "move A6 A5", "move D3 C3", "move A5 A6"]


async def play(duel, moves):
    for move in moves:
        await handle_of(duel.seats[duel.view().to_move[0]]).move(move)
    await duel.screens.settle()


@pytest.fixture
async def red(duel):
    await duel.begin("flagship")
    await play(duel, [deployment("321"), deployment("678")])
    return duel.seats[0]


def row(client, number):
    return next(line for line in client.lines if line.startswith(f" {number} "))[:52]


def is_wreck(client, value, number):
    return f"▄ {value} ▘" in row(client, number)


async def test_a_guess_follows_its_ship_and_survives_a_reconnection(duel, red):
    await duel.press(red, "a6", "p", "5")
    assert "5?" in row(red, 6) and "5?" not in duel.seats[1].text
    await play(duel, MOVES[:4])
    red = await duel.reconnect(0)
    assert "5?" in row(red, 5) and "5?" not in row(red, 6)
    await duel.press(red, "a5", "p", "x")
    assert "5?" not in red.text
    await duel.press(red, "b5", "p")
    assert "B5 is known to be a Battle Cruiser 8." in red.text


async def test_a_guess_goes_to_the_ship_that_was_meant_though_it_moves(duel, red):
    await play(duel, MOVES[:3])
    await duel.press(red, "a6", "p")
    await play(duel, MOVES[3:4])
    await duel.press(red, "0")
    assert "10?" in row(red, 5)


async def test_the_duel_and_a_ships_record(duel, red):
    await play(duel, MOVES[:4])
    assert_snapshot(red, __file__, "flagship-duel")
    assert is_wreck(red, "6", 4), "the loss stays on the board through the reply"
    await play(duel, ["move H3 H4", "move H6 H5"])
    await duel.press(red, "h5", "p", "1", "enter")
    assert_snapshot(red, __file__, "flagship-record")
    for size in ((72, 20), (60, 24), (40, 20)):
        await red.resize(*size)
        assert "Can be 10 6 5 4 3 2 1?" in red.text and "only blocked your 4 #6" in red.text
    await duel.press(red, "escape", "tab", "tab")
    assert "B5 1 move from B6" in red.text and "sank your 6 #3" in red.text


async def test_both_values_show_on_the_board_before_one_sinks(duel, red, splash, monkeypatch):
    await play(duel, MOVES[:2])
    monkeypatch.setattr(boards, "SPLASH_SECONDS", 1000)
    await play(duel, MOVES[2:3])
    assert " 6 " in row(red, 4) and not is_wreck(red, "6", 4) and "8" in row(red, 5)
    while red.listener.screen.panel.splash:
        red.listener.call(red.listener.screen._advance_splash)
    await red.settle()
    assert is_wreck(red, "6", 4)


async def test_stepping_back_makes_no_move_and_one_key_returns(duel, red):
    await play(duel, MOVES)
    present = red.cells
    await duel.press(red, ",,,,")
    assert "Move 2 of 6. Grace moved B6 to B5." in red.text and "6" in row(red, 4)
    await duel.press(red, "enter")
    assert red.cells == present
    await duel.press(red, "<")
    assert "Move 0 of 6. The start." in red.text
    await play(duel, ["move H3 H4"])
    assert "Move 0 of 7." in red.text
    watcher = await duel.screens.connect("Mary", Client(), watch=handle_of(red).id)
    await duel.press(watcher, ",")
    assert "Move 6 of 7." in watcher.text


async def test_an_attack_that_must_lose_is_asked_about_and_enter_says_no(duel, red):
    await play(duel, MOVES)
    await duel.press(red, "c3 b4 ", "a")
    assert "Your Battleship 6 would lose to their" in red.text
    await duel.press(red, "enter")
    assert duel.view().turn == 7
    await duel.press(red, "space", "a", "y")
    assert duel.view().events[-1].attack


async def test_the_draw_is_counted_down(duel, red, monkeypatch):
    monkeypatch.setattr(deduction, "DRAW_WARNING_MOVES", 98)
    await play(duel, MOVES[:1])
    assert "Draw in" not in red.text
    await play(duel, MOVES[1:2])
    assert "Draw in 98 moves" in red.text


async def test_the_first_enter_picks_up_a_ship_wherever_the_gaps_are(duel):
    await duel.begin("flagship")
    red = duel.seats[0]
    # The gaps are the front row's A to D.
    await duel.press(red, *"....08665544433322221111", "enter")
    await handle_of(duel.seats[1]).move(deployment("678"))
    await red.sees("Pick a ship")
    await duel.press(red, "enter")
    assert "esc put down" in red.text


@pytest.mark.parametrize(
    ("width", "shown"),
    [
        (38, ["Blue lost 8 6 5 4 3 2 1 1", "Red  has only 10 6 2 1"]),
        (24, ["Blue lost 8 6 5 4 3 2 1", "          1", "Red  has only 10 6 2 1"]),
    ],
)
def test_a_long_list_of_losses_gives_way_to_what_is_left(width, shown):
    most = [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 8]
    view = SimpleNamespace(losses=(most, [8, 6, 5, 4, 3, 2, 1, 1]))
    assert ["".join(text for text, _ in line) for line in losses_lines(view, 0, width)] == shown
