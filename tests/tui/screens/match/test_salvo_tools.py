"""Salvo's tools for thinking, by keys."""

import pytest

from tests.support.tui.client import Client
from tests.support.tui.duel import handle_of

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
    left, top = client.find("Enemy waters")
    return "".join(client.lines[top + 1 + number][left : left + 40].split())


@pytest.mark.parametrize("size", [(40, 20), (80, 24)], ids=str)
async def test_a_ship_is_lit_and_narrowed_with_the_ledger_in_sight(duel, size):
    ada = await after(duel, (FLEET, *TWO_HITS), size=size)
    await ada.press("a5", "tab", "tab")
    assert (row(ada, 1), row(ada, 8), row(ada, 9)) == (".1.2", "", "12..")
    assert "Cruiser: 7 places fit" in ada.text
    assert "▸C Cruiser    1 2 ▰▰" in ada.text
    await ada.press("g1x")
    assert row(ada, 1) == "[~]"
    await ada.press("c9p")
    assert "Cruiser: A9-D9." in ada.text
    await ada.press("g2p")
    assert "no place fits your pencil" in ada.text
    await ada.press("z")
    assert "7 places fit" in ada.text
    await ada.press("z", "a5p")
    assert "no place fits your pencil" in ada.text
    assert "rule out the cruiser" in ada.text
    await ada.press("down")
    await ada.click(ada.find("▸C")[0] + 1, ada.find("▸C")[1] - 1)
    assert "Battleship: " in ada.text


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
    assert row(ada, 1).count("B") == 5
