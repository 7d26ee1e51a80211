"""Queueing shots on the board. Both fleets lie in rows 1 to 4."""

import pytest

from sshgame.games import Square
from tests.support.computer import fleet_in_rows
from tests.support.tui.client import SIZES
from tests.support.tui.duel import handle_of


@pytest.fixture
async def players(duel):
    for client in await duel.begin(clock="1d"):
        await handle_of(client).move(fleet_in_rows(1))
    for client in duel.seats:
        await client.sees("Enemy waters")
        await client.loses_sight_of("The battle begins")
    return duel.seats


def numbers(client):
    """What the enemy's waters show in row 9."""
    grid = client.listener.screen.panel.grid
    top = client.listener.screen.panel.region.y
    shown = {}
    for y, line in enumerate(client.lines):
        for x, glyph in enumerate(line):
            square = grid.square_at(x, y - top)
            if square and square.row == 8 and glyph.isdigit():
                shown[str(square)] = shown.get(str(square), "") + glyph
    return shown


async def test_enter_and_space_queue_and_take_back_and_the_numbers_follow(duel, players):
    first, second = players
    await duel.press(second, "a9", "enter", "b9", "space", "c9", "space", "d9", "enter")
    assert numbers(second) == {"A9": "1", "B9": "2", "C9": "3", "D9": "4"}
    await duel.press(second, "b9", "enter")
    await duel.press(second, "d9", "space")
    assert numbers(second) == {"A9": "1", "C9": "2"}
    await duel.press(first, "a1", "enter")
    assert numbers(second) == {"C9": "1"}
    assert "You fired at A1: hit!" in first.prose and "fired at A9: miss." in first.prose
    await duel.press(second, "a9", "space")
    assert "You have already fired at A9." in second.prose


async def test_keys_in_one_packet_all_count_and_are_numbered_at_every_size(duel, players):
    first, _ = players
    await duel.press(first, "j10 " + "".join(f"{column}9 " for column in "abcdefghij"))
    assert [shot.square for shot in duel.view().events] == [Square(9, 9)]
    for size in SIZES:
        await first.resize(*size)
        assert list(numbers(first).values()) == [str(number) for number in range(1, 11)]
    again = await duel.reconnect(0)
    await again.session.lobby.resume(handle_of(duel.seats[1]).id)
    await again.sees("Enemy waters")
    assert list(numbers(again)) == [f"{column}9" for column in "ABCDEFGHIJ"]


async def test_a_clock_with_no_increment_teaches_queuing(duel):
    for client in await duel.begin(clock="1+0"):
        await handle_of(client).move(fleet_in_rows(1))
    await duel.seats[1].sees("Space queues")
