import pytest


@pytest.fixture
async def ada(world):
    return await world.enter("ada")


@pytest.fixture
async def bob(world):
    return await world.enter("bob")


@pytest.fixture
async def tables(world, ada, bob):
    """A rated match of Battleship at 5+3 in which both have fired once. Seat 0 is to move."""
    tables = await world.pair(ada, bob)
    await world.play(tables, 4)
    return tables


@pytest.fixture
def seated(tables, ada, bob):
    """The sessions at `tables`, in the order of their seats."""
    return sorted((ada, bob), key=lambda session: session.tables[tables[0].id].seat)
