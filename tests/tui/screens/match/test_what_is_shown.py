"""What a match's screen says of the match, and offers."""

from sshgame.tui.themes import DEFAULT_PALETTE
from tests.support.tui.client import Client
from tests.support.tui.duel import handle_of


def colour_of(client, text):
    x, y = client.find(text)
    return client.cells[y][x].fg


async def test_a_side_of_flagship_has_one_colour_everywhere(duel):
    seats = await duel.battle("flagship", clients=[Client((120, 36)), Client((120, 36))])
    await duel.play(2)
    for client, side in zip(seats, ("Red", "Blue"), strict=True):
        await duel.press(client, "t", f"I am {side}", "enter")
        x, y = next((line.index("▴"), y) for y, line in enumerate(client.lines) if " ▴ " in line)
        shown = {colour_of(client, each) for each in (client.session.player.name, side, "You: ")}
        hulls = {cell.bg for row in client.cells for cell in row if cell.data == "8"}
        colour = DEFAULT_PALETTE.colours[side.lower()].rgb
        assert shown | {client.cells[y][x].fg} == {colour}
        assert colour in hulls


async def test_flagships_lesson_starts_on_the_ship_that_it_names(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "right", "right", "g")
    assert "on C3 with Enter" in ada.text
    await screens.press(ada, "enter", "up", "enter")
    assert "You moved C3 to C4" in ada.text


async def test_salvos_counts_of_places_stay_as_the_ledger_fills(duel):
    first, _ = await duel.battle("salvo", clients=[Client((140, 40)), Client((140, 40))])
    while not duel.view().outcome:
        afloat = 4 - len(duel.view().sunk_by(0))
        assert first.text.count(" place") == afloat, first.text
        await duel.play(2)


async def test_as_last_time_is_offered_only_once_there_was_one(duel):
    first, second = await duel.begin()
    assert "saved set-ups" in first.text
    assert "as last time" not in first.text
    for client in duel.seats:
        await duel.press(client, "enter")
    await duel.play(2)
    await handle_of(second).resign()
    for client in duel.seats:
        await duel.press(client, "r")
    await first.sees("as last time")


async def test_the_result_gives_the_id_and_a_stranger_gets_the_replay_first(duel):
    first, second = await duel.battle()
    await duel.play(2)
    match_id = handle_of(first).id
    await handle_of(second).resign()
    await first.sees(f"match {match_id}")
    for client in duel.seats:
        await duel.press(client, "r")
    mary = await duel.screens.connect("Mary", watch=match_id)
    await mary.sees("▸p Replay")
    await duel.press(mary, "enter")
    assert "Both fleets, as they were set up" in mary.text


async def test_a_match_that_was_not_played_offers_no_review(duel):
    first, second = await duel.battle()
    await handle_of(second).abort()
    await first.sees("Rematch")
    assert "Review" not in first.text


async def test_the_buttons_of_the_result_take_a_click(duel):
    first, second = await duel.battle()
    await duel.play(2)
    await handle_of(second).resign()
    await first.sees("Rematch")
    await first.click(*first.find("Rematch"))
    await second.sees("wants a rematch")


async def test_playing_the_computer_says_that_the_wait_goes_on(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "enter")
    config = ada.session.seeks[0].config
    await ada.session.lobby.play_computer(config, "cadet")
    await ada.sees("Still waiting for an opponent.")
    await ada.session.lobby.cancel()
    await ada.loses_sight_of("Still waiting")
