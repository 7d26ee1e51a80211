"""Clicks and drags on the boards."""

import pytest

from sshgame.games import Square
from sshgame.tui.games.base import cursor_board
from tests.support.line_clients import deployment
from tests.support.tui.client import Client
from tests.support.tui.duel import handle_of
from tests.support.tui.games import FLEETS, cell_of


async def drag(duel, client, start, end):
    (x1, y1), (x2, y2) = cell_of(client, start), cell_of(client, end)
    await duel.press(client, f"\x1b[<0;{x1 + 1};{y1 + 1}M", f"\x1b[<0;{x2 + 1};{y2 + 1}m")


async def test_a_first_click_only_aims_even_on_the_cursors_square(duel):
    first, _ = await duel.battle()
    await first.press("c2")
    await first.click(*cell_of(first, "C2"))
    await duel.screens.settle()
    assert not duel.view().events
    await first.click(*cell_of(first, "C2"))
    await first.sees("You fired at C2")


async def test_a_click_long_after_the_last_only_aims(duel, monkeypatch):
    monkeypatch.setattr(cursor_board, "SECOND_CLICK_SECONDS", 0)
    first, _ = await duel.battle()
    for _ in range(2):
        await first.click(*cell_of(first, "C2"))
    await duel.screens.settle()
    assert not duel.view().events


@pytest.mark.parametrize("size", [(40, 20), (80, 24)], ids=str)
async def test_dragging_a_ship_moves_it_as_far_as_the_edge(duel, size):
    first, _ = await duel.begin(clients=[Client(size), Client(size)])
    first.listener.call(first.listener.screen.panel.show_setup, FLEETS[0])
    await drag(duel, first, "B9", "C7")
    assert handle_of(first).notes["draft"] == "place A1-E1 B7-E7 J8-J10 E5-F5"
    await drag(duel, first, "A1", "J2")
    assert handle_of(first).notes["draft"] == "place F2-J2 B7-E7 J8-J10 E5-F5"


async def test_dragging_a_piece_swaps_it_in_the_set_up_and_moves_it_in_the_battle(duel):
    red, blue = await duel.begin("flagship")
    panel = red.listener.screen.panel
    red.listener.call(panel.show_setup, deployment("321"))
    before = dict(panel.values)
    one, other = next((a, b) for a in before for b in before if before[a] != before[b])
    await drag(duel, red, str(one), str(other))
    assert panel.values == before | {one: before[other], other: before[one]}
    await handle_of(red).move(deployment("321"))
    await handle_of(blue).move(deployment("678"))
    await red.sees("Your move")
    await drag(duel, red, "A3", "A4")
    move = duel.view().events[-1]
    assert (move.start, move.end) == (Square(0, 2), Square(0, 3))
