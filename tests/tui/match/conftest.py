import pytest

from sshgame.config import Limits, Settings
from sshgame.tui.engine import shell
from sshgame.tui.match import page
from tests.support.screen_matches import Duel
from tests.support.screen_players import Screens


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(shell, "RESIZE_SECONDS", 0)
    monkeypatch.setattr(page, "SPLASH_SECONDS", 0)


@pytest.fixture
async def screens(tmp_path):
    settings = Settings(public_host="games.example", limits=Limits(keys_per_second=10_000))
    async with Screens(tmp_path, settings=settings) as screens:
        yield screens


@pytest.fixture
def duel(screens):
    return Duel(screens)
