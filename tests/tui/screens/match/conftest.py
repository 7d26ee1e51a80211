import pytest

from sshgame.config import Limits, Settings
from sshgame.tui.screens.match import boards
from tests.support.tui.duel import Duel
from tests.support.tui.history import ReviewingPool
from tests.support.tui.screens import Screens


@pytest.fixture
def splash():
    """Ask for it in a test that is about animation."""


@pytest.fixture(autouse=True)
def _no_splash(request, monkeypatch):
    if "splash" not in request.fixturenames:
        monkeypatch.setattr(boards.BoardsScreen, "_start_splash", lambda _: None)


@pytest.fixture
async def screens(tmp_path):
    settings = Settings(public_host="games.example", limits=Limits(keys_per_second=10_000))
    async with Screens(tmp_path, settings=settings, pool=ReviewingPool()) as screens:
        yield screens


@pytest.fixture
def duel(screens):
    return Duel(screens)
