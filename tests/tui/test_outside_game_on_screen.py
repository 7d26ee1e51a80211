"""The example game of docs/programming.md, on the full screen."""

import pytest

from sshgame.ai import Pool
from sshgame.tui.screens.match import training
from tests.support.outside_game import sonar
from tests.support.tui.client import Client
from tests.support.tui.duel import handle_of
from tests.support.tui.screens import Screens

__all__ = ["sonar"]


@pytest.fixture
async def screens(tmp_path, sonar):
    pool = Pool(1)
    async with Screens(tmp_path, pool=pool) as screens:
        yield screens
    await pool.close()


@pytest.mark.parametrize("size", [(40, 20), (120, 36)], ids=str)
async def test_it_is_taught_played_reviewed_and_replayed(screens, sonar, monkeypatch, size):
    monkeypatch.setattr(training, "REPLY_SECONDS", 0)
    ada = await screens.connect("Ada", Client(size))
    await screens.press(ada, "left", "?")
    assert "Find their submarine" in ada.text
    await screens.press(ada, "escape", "g")
    for step in sonar.lesson.steps:
        await ada.until(lambda step=step: step.advice in " ".join(ada.text.split()))
        await screens.press(ada, step.move.split()[1], "enter")
    assert "You won" in ada.text

    await screens.press(ada, "p")
    await ada.sees("Hide your submarine.")
    await screens.press(ada, "c3", "enter")
    while not (view := handle_of(ada).view.game).outcome:
        await screens.press(ada, str(view.candidates(view.seat)[0]), "enter")
    assert "could not stay hidden." in " ".join(ada.text.split())
    assert (f"Pings {len(view.pings_by(view.seat))} v" in ada.text) == (size != (40, 20))
    await screens.press(ada, "o")
    assert f"{view.events[-1].square} found" in ada.text

    await screens.press(ada, "escape", "v")
    await ada.sees("Pings at")
    await screens.press(ada, "enter", "end")
    assert f"pinged {view.events[-1].square}: found." in ada.text
    await screens.press(ada, "escape", "escape", "q", "escape", "r")
    assert "Sonar" in ada.text
