"""Saving set-ups, using them again, and typing Flagship's."""

import pytest

from sshgame.backend.setups import Setups
from sshgame.games import GAMES
from tests.support.line_clients import FLEET, deployment
from tests.support.tui.duel import handle_of


def ships(setup):
    return set(setup.split())


@pytest.mark.parametrize("game", GAMES)
async def test_a_set_up_is_saved_and_comes_back(duel, game):
    player, _ = await duel.begin(game)
    handle = handle_of(player)
    first = ships(handle.notes["draft"])
    await duel.press(player, "u")
    assert "no earlier set-up" in player.prose
    await duel.press(player, "v", "s", "[b]Mine", "enter")
    assert "Saved as [b]Mine." in player.text
    await duel.press(player, "s", "v", "s", "[b]mine", "enter")
    assert "Enter replaces it." in player.text
    await duel.press(player, "escape")
    assert ships(handle.notes["draft"]) != first
    await duel.press(player, "v", "1", "enter")
    assert ships(handle.view.game.setups[0]) == first

    await handle.abort()
    for client in duel.seats:
        await duel.press(client, "r")
    await player.until(lambda: not player.listener.guarding_input)
    await duel.press(player, "u", "enter")
    handle = list(player.session.handles.values())[-1]
    rules = GAMES[game]
    assert ships(str(rules.setup_for_seat(rules.parse(handle.view.game.setups[1]), 0))) == first


async def test_a_set_up_that_does_not_fit_changes_nothing_and_can_be_forgotten(duel):
    player, _ = await duel.begin("salvo", {"fleet": "five"})
    session, draft = player.session, handle_of(player).notes["draft"]
    await session.use(Setups).save(session.backend.match_config("salvo"), "Four", FLEET)
    await duel.press(player, "v", "1")
    assert "Four does not fit this match. This fleet has 5 ships" in player.prose
    assert handle_of(player).notes["draft"] == draft
    await duel.press(player, "v", "f", "enter", "y")
    assert (await session.account.data())["setups"] == []


async def test_a_whole_flagship_set_up_is_typed_in_21_keys(duel):
    seats = await duel.begin("flagship")
    for seat, rows in enumerate(("321", "678")):
        await duel.press(seats[seat], "08665544433322221111", "enter")
        assert ships(duel.view(seat).setups[seat]) == ships(deployment(rows))


async def test_a_typed_value_can_be_taken_back_and_a_square_can_still_be_named(duel):
    red, _ = await duel.begin("flagship")
    notes = lambda: handle_of(red).notes["draft"]  # noqa: E731
    dealt = notes()
    await duel.press(red, "b2")
    assert notes() == dealt
    await duel.press(red, "0.8")
    assert {"B2=10", "D2=8"} <= ships(notes()) and "C2" not in notes()
    assert "Left: 6 6 5 5 4 4 4 3 3 3 2 2 2 2 1 1 1 1" in red.text
    await duel.press(red, "7")
    assert "No ship has the value 7." in red.text
    await duel.press(red, "backspace", "backspace", "backspace")
    assert notes() == dealt
