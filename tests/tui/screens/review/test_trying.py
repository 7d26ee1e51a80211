import pytest

from sshgame.ai import MEMORY_NOTICE
from tests.support.computer import finish_against
from tests.support.tui.client import Client
from tests.support.tui.history import finish_match, rivals
from tests.tui.screens.review.test_studying import adas_review, words_on


@pytest.mark.parametrize(("game", "moves"), [("battleship", 30), ("salvo", 8)])
async def test_a_decision_is_read_and_tried_on_the_real_boards(screens, game, moves):
    match_id = await finish_match(screens.world, *await rivals(screens.world), game, moves)
    ada = await screens.connect("Ada", Client((120, 36)))
    review = await adas_review(ada.session, match_id)
    decision = review.decisions[1]
    await screens.press(ada, "r", "v", "right")
    assert f"▸2 {review.question(decision)}" in words_on(ada)
    assert "What was better?" in ada.text and "Better w" not in ada.text
    for move, verdict in ((decision.played, "Better w"), (decision.better, "Well found.")):
        await screens.press(ada, "2" if move == decision.played else "r")
        assert "Find a better move" in words_on(ada)
        squares = move.removeprefix("fire ")
        await screens.press(ada, f"{squares} " if game == "salvo" else squares, "enter")
        assert verdict in words_on(ada)
    await screens.press(ada, "escape")
    assert "Better w" in ada.text
    await screens.press(ada, "left")
    assert "Better w" not in ada.text and "◉  better" not in ada.text
    await screens.press(ada, "a")
    assert "Better w" in ada.text and "◉  better" in ada.text


async def test_the_end_of_a_run_offers_the_next_level(screens):
    for _ in range(2):
        await finish_against(screens.world, await screens.world.enter("Ada"), "admiral")
    ada = await screens.connect("Ada")
    await screens.press(ada, "c", "left", "enter")
    await ada.sees(MEMORY_NOTICE)
    await screens.press(ada, "enter")
    await screens.press(ada, "a1", "enter")
    await screens.press(ada, "escape", "r", "y")
    assert "3 losses in a row at this level. Press n to try the commodore." in ada.text
    await screens.press(ada, "n")
    assert "Commodore (computer)" in ada.text
    assert MEMORY_NOTICE not in ada.text


async def test_a_decision_of_flagship_is_tried_too(screens):
    match_id = await finish_match(screens.world, *await rivals(screens.world), "flagship", 60)
    ada = await screens.connect("Ada", Client((120, 36)))
    decision = (await adas_review(ada.session, match_id)).decisions[0]
    await screens.press(ada, "r", "v", "a")
    await screens.press(ada, "1")
    assert f"Move {(decision.turn + 1) // 2}: you went from" in ada.text
    _, start, end, *_ = decision.better.split()
    await screens.press(ada, start, "enter", end, "enter")
    if "to try again" not in ada.text:
        await screens.press(ada, "enter")
    assert "to try again" in ada.text


async def test_a_tap_on_a_phone_tries_the_decision_that_is_shown(screens):
    match_id = await finish_match(screens.world, *await rivals(screens.world), "battleship", 30)
    ada = await screens.connect("Ada", Client((48, 34)))
    review = await adas_review(ada.session, match_id)
    await screens.press(ada, "r", "v", "right")
    await ada.click(ada.lines[-1].index("try"), 33)
    await ada.sees("Your shot")
    assert review.question(review.decisions[1]).partition(":")[0] in words_on(ada)
