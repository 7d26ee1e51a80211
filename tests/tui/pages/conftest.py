from functools import partial

import pytest

from tests.support.screen_pages import ReviewingPool, press
from tests.support.screen_players import Screens


@pytest.fixture
async def screens(tmp_path):
    async with Screens(tmp_path, pool=ReviewingPool()) as screens:
        screens.press = partial(press, screens)
        yield screens
