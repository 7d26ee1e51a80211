import pytest

from tests.support.cluster import Cluster


@pytest.fixture
async def store(open_postgres):
    store = await open_postgres()
    yield store
    await store.close()


@pytest.fixture
async def other_store(open_postgres):
    store = await open_postgres()
    yield store
    await store.close()


@pytest.fixture
async def cluster(open_postgres):
    cluster = await Cluster(open_postgres).start(3)
    yield cluster
    await cluster.stop()
