import math

import pytest

from sshgame.backend.core.work import loop_turns
from sshgame.tui.games.base import cursor_panel
from sshgame.tui.host import dispatch
from sshgame.tui.host.input import arrival_guard, meter
from sshgame.tui.screens.base import dialogs
from sshgame.tui.screens.match import screen
from sshgame.tui.screens.play import rows
from tests.support.simulated_time import SimulatedLoop, share_clock
from tests.support.tui.history import ReviewingPool
from tests.support.tui.screens import Screens


def pytest_asyncio_loop_factories():
    return {"simulated": SimulatedLoop}


@pytest.fixture(autouse=True)
def _one_clock(monkeypatch):
    share_clock(monkeypatch)


@pytest.fixture(autouse=True)
def untimed_input(monkeypatch):
    """How keys are metered must not depend on the machine's speed."""
    monkeypatch.setattr(meter, "TURN_SECONDS", math.inf)
    monkeypatch.setattr(meter, "KEY_SECONDS", math.inf)
    monkeypatch.setattr(loop_turns, "FREE_SECONDS", math.inf)
    monkeypatch.setattr(dispatch, "RESIZE_SECONDS", 0)


@pytest.fixture
def arrival_pause():
    """Override it in a test that is about the pause."""
    return 0


@pytest.fixture(autouse=True)
def _set_arrival_pause(monkeypatch, arrival_pause):
    monkeypatch.setattr(arrival_guard, "QUIET_SECONDS", arrival_pause)
    monkeypatch.setattr(arrival_guard, "TYPING_QUIET_SECONDS", arrival_pause)
    monkeypatch.setattr(cursor_panel, "ENTER_PAUSE_SECONDS", arrival_pause)
    monkeypatch.setattr(screen, "NEXT_LINE_SECONDS", arrival_pause)
    monkeypatch.setattr(dialogs, "WORD_PAUSE_SECONDS", arrival_pause)
    monkeypatch.setattr(rows, "REACTION_SECONDS", arrival_pause)


@pytest.fixture
async def screens(tmp_path):
    async with Screens(tmp_path, pool=ReviewingPool()) as screens:
        yield screens
