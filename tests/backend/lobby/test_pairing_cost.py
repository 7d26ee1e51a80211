"""Pairing costs nothing while nothing changes, and never compares all pairs."""

import pytest
from msgspec.structs import replace

from sshgame.backend.lobby.pairing import suitable_from
from sshgame.backend.operator import Operator
from sshgame.backend.rating import queries as ratings
from sshgame.config import Limits
from sshgame.store.sqlite.thread import SqliteTransaction
from tests.support.backend import World

ACCOUNTS = 20


@pytest.fixture
async def sqlite_world(open_sqlite):
    world = await World(open_sqlite).start()
    yield world
    await world.stop()


@pytest.fixture
def queries(monkeypatch):
    asked, rows = [], SqliteTransaction.rows

    def noting(tx, sql, *parameters):
        asked.append(sql)
        return rows(tx, sql, *parameters)

    monkeypatch.setattr(SqliteTransaction, "rows", noting)
    return asked


async def seek_and_fill_up(world, name):
    """Return the handle of the one match that this player may have, begun after their seeks."""
    world.backend.settings = replace(world.backend.settings, limits=Limits(matches_per_player=1))
    session, slow = await world.enter(name), world.backend.match_config("salvo", clock="3d")
    for _ in range(3):
        await session.lobby.seek(slow)
    return await session.lobby.play_computer(slow, "cadet")


async def test_seeks_that_cannot_pair_cost_nothing_at_rest_and_little_to_a_newcomer(
    sqlite_world, queries
):
    world = sqlite_world
    for number in range(ACCOUNTS):
        await seek_and_fill_up(world, f"player{number}")
    await world.wait(1)
    queries.clear()
    await world.wait(1)
    assert [sql for sql in queries if "seeks" in sql] == []
    newcomer = await world.enter("ada")
    queries.clear()
    await newcomer.lobby.seek(world.backend.match_config("salvo", clock="3d"))
    await world.wait(1)
    assert len(queries) < 3 * ACCOUNTS


async def test_distant_ratings_are_compared_with_their_neighbours_and_then_left_until_due(
    sqlite_world, monkeypatch
):
    world, sessions = sqlite_world, []
    for number in range(ACCOUNTS):
        sessions.append(await world.enter(f"player{number}"))
        row = ratings.RatingRow(
            sessions[-1].player.id, "battleship", 1000 * number, 50, 0.06, 30, 1_800_000_000
        )
        await world.backend.write(lambda tx, row=row: ratings.save(tx, row))
        await sessions[-1].lobby.seek(world.backend.match_config("battleship"))
    compared = []

    def counting(*both):
        compared.append(both)
        return suitable_from(*both)

    monkeypatch.setattr("sshgame.backend.lobby.pairing.suitable_from", counting)
    for _ in range(3):
        await world.wait(13)
    assert len(compared) == ACCOUNTS - 1
    assert not any(session.handles for session in sessions)
    await world.wait(1)
    assert [len(session.handles) for session in sessions] == [1] * ACCOUNTS


@pytest.mark.parametrize("change", ["a match ends", "the limit is raised", "draining ends"])
async def test_a_waiting_seek_pairs_once_nothing_stands_in_its_way(world, ada, change):
    handle = await seek_and_fill_up(world, "bob")
    await ada.lobby.seek(world.backend.match_config("salvo", clock="3d"))
    if change == "draining ends":
        await Operator(world.backend).drain()
        await handle.abort()
    await world.wait(1)
    assert ada.matches == ()
    if change == "a match ends":
        await handle.abort()
    elif change == "the limit is raised":
        world.backend.settings = world.settings
    else:
        await Operator(world.backend).drain(False)
    await world.wait(1)
    assert [match.opponent.name for match in ada.matches] == ["bob"]
