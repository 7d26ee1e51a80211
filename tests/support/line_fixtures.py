import pytest

from sshgame.store.sqlite import SqliteStore
from tests.support.backend import World
from tests.support.line_clients import Club


@pytest.fixture
async def open_club(tmp_path):
    clubs = []

    async def open_club(**world):
        path = tmp_path / f"{len(clubs)}.db"

        async def open_store():
            return SqliteStore(path)

        clubs.append(Club(await World(open_store, **world).start()))
        clubs[-1].configure({"messages_per_second": 100_000})
        return clubs[-1]

    yield open_club
    for club in clubs:
        await club.close()


@pytest.fixture
async def club(open_club):
    return await open_club()
