import pytest


@pytest.fixture
async def ada(world):
    return await world.enter("ada")


@pytest.fixture
async def bob(world):
    return await world.enter("bob")


@pytest.fixture
async def handles(world, ada, bob):
    """A rated match of Battleship at 5+3 in which both have fired once. Seat 0 is to move."""
    handles = await world.pair(ada, bob)
    await world.play(handles, 4)
    return handles


@pytest.fixture
def seated(handles, ada, bob):
    """The sessions of `handles`, in the order of their seats."""
    return sorted((ada, bob), key=lambda session: session.handles[handles[0].id].seat)
