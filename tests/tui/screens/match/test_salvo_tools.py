"""Salvo's tools for thinking, by keys."""

import re

import pytest

from tests.support.tui.client import Client
from tests.support.tui.duel import handle_of
from tests.support.tui.games import cell_of

FLEET = "place A1-E1 A9-D9 J8-J10 E5-F5"
TWO_HITS = ("fire A9 H1 H2 H3 H4 H5 H6", "fire B9 J1 J2 J3 J4 J5 J6")


async def after(duel, moves, options=None, size=(80, 24), look="none"):
    seats = await duel.begin("salvo", options, clients=[Client(size, look), Client(size, look)])
    for move in moves:
        for client in seats:
            await handle_of(client).move(move)
    await seats[0].sees("Mark ")
    return seats[0]


def row(client, number):
    """One row of the enemy's waters, without its blanks."""
    (left, y), (right, _) = (cell_of(client, f"{column}{number}") for column in "AJ")
    return re.sub("[ ·│]", "", client.lines[y][left - 1 : right + 2])


@pytest.mark.parametrize("size", [(40, 20), (80, 24)], ids=str)
async def test_a_ship_is_lit_and_narrowed_with_the_ledger_in_sight(duel, size):
    ada = await after(duel, (FLEET, *TWO_HITS), size=size)
    await ada.press("a5", "tab", "tab")
    assert (row(ada, 1), row(ada, 8), row(ada, 9)) == ("∙1∙2", "", "12∙∙")
    assert "Cruiser: 7 places fit" in ada.prose
    assert "▸Cruiser    1 2 ▰▰" in ada.prose
    await ada.press("g1x")
    assert row(ada, 1) == "[~]"
    await ada.press("c9p")
    assert "Cruiser: A9-D9." in ada.prose
    await ada.press("g2p")
    assert "no place fits your pencil" in ada.prose
    await ada.press("z")
    assert "7 places fit" in ada.prose
    await ada.press("z", "a5p")
    assert "no place fits your pencil" in ada.prose
    assert "rule out the cruiser" in ada.prose
    await ada.press("down")
    await ada.click(ada.find("▸C")[0] + 1, ada.find("▸C")[1] - 1)
    assert "Battleship: " in ada.prose


async def test_the_ledger_of_ten_ships_fits_the_smallest_screen(duel):
    ada = await after(duel, ["place random"], {"fleet": "ten", "touching": "no"}, (40, 20))
    await duel.play(12)
    top = ada.find("Enemy waters")[1]
    ledger = " ".join(ada.lines[top + 12 : top + 15])
    assert sorted(filter(str.isupper, ledger)) == sorted("BCKDEFPQRS"), ledger
    assert "…" not in ledger


async def test_the_end_shows_the_enemys_fleet_though_a_round_was_lit(duel):
    ada = await after(duel, (FLEET, *TWO_HITS))
    await ada.press(".")
    await handle_of(duel.seats[1]).resign()
    await ada.sees("You won")
    assert "B==B==B==B==B" in ada.prose
