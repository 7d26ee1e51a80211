from functools import partial

import pytest

from tests.support.backend import World
from tests.support.line_clients import Club
from tests.support.migrated import open_migrated


@pytest.fixture
async def open_club(tmp_path):
    clubs = []

    async def open_club(**world):
        open_store = partial(open_migrated, tmp_path / f"{len(clubs)}.db")
        clubs.append(Club(await World(open_store, **world).start()))
        clubs[-1].configure({"messages_per_second": 100_000})
        return clubs[-1]

    yield open_club
    for club in clubs:
        await club.close()


@pytest.fixture
async def club(open_club):
    return await open_club()
