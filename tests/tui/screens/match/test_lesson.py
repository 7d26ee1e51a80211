import pytest

from sshgame.games import GAMES
from sshgame.tui.screens.match import training
from tests.support.tui.client import Client
from tests.support.tui.games import keys_for
from tests.support.tui.snapshots import assert_snapshot


def words(client):
    return " ".join(client.text.split())


@pytest.mark.parametrize("game", GAMES)
async def test_following_the_coach_wins_and_stores_only_that(screens, game, monkeypatch):
    monkeypatch.setattr(training, "REPLY_SECONDS", 0)
    ada = await screens.connect("Ada", Client((40, 20)))
    await screens.press(ada, *["right"] * list(GAMES).index(game), "g")
    if "This is your fleet" in ada.text:
        await screens.press(ada, "s", "enter")
    for step in GAMES[game].lesson.steps:
        await ada.until(lambda step=step: step.advice in words(ada))
        view = ada.listener.screen.view.game
        await screens.press(ada, *keys_for(view, GAMES[game].parse(step.move)))
    await ada.sees("You won")
    await screens.settle()
    assert ada.session.player.preferences.learnt == (game,)
    assert not ada.session.matches
    assert await ada.session.history.finished_matches() == []
    await screens.press(ada, "p")
    await ada.sees("Cadet")
    assert ada.session.matches[0].config.game.name == game


async def test_the_usual_instruction_waits_until_it_adds_to_the_coachs(screens):
    ada = await screens.connect("Ada", Client((200, 50), "256"))
    await screens.press(ada, "right", "g")
    assert "This is your fleet" in ada.text and "Place your fleet" not in ada.text
    assert_snapshot(ada, __file__, "lesson")
    await screens.press(ada, "enter")
    assert "Skip ahead" in ada.text and "more squares" not in ada.text
    await screens.press(ada, "a4", "space")
    assert "Skip ahead" in ada.text and "Mark 3 more squares" in ada.text


async def test_another_move_is_turned_down_and_escape_leaves(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "g", "enter", "J9", "enter")
    await ada.sees("For this lesson: fire D6.")
    await screens.press(ada, "escape")
    await ada.sees("2 min")
    assert ada.session.player.preferences.learnt == ()
