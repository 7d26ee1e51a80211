import asyncio

import pytest

from sshgame.store import service
from tests.support.backend import until


@pytest.fixture
async def store(open_store):
    store = await open_store()
    yield store
    await store.close()


async def test_work_that_fails_leaves_nothing_and_spares_its_neighbours(store):
    def post(text):
        def work(tx):
            service.post_notice(tx, text)
            if text.startswith("bad"):
                raise ValueError(text)

        return store.write(work)

    texts = ["bad 1", "one", "bad 2", "two"]
    results = await asyncio.gather(*map(post, texts), return_exceptions=True)
    assert [isinstance(result, ValueError) for result in results] == [True, False, True, False]
    stored = await store.read(lambda tx: service.notices_after(tx, 0))
    assert sorted(stored.values()) == ["one", "two"]


async def test_a_hint_is_sent_only_for_work_that_was_stored(store):
    heard = []
    store.pubsub.subscribe("topic", heard.append)
    if store.shared:
        await until(lambda: heard)

    def fail(tx):
        tx.publish("topic", 1)
        raise ValueError

    with pytest.raises(ValueError):
        await store.write(fail)
    await store.write(lambda tx: tx.publish("topic", 2))
    await until(lambda: 2 in heard)
    assert 1 not in heard
