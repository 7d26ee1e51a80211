import asyncio
import gc
import sys
import weakref

import pytest

from sshgame.server import tuning
from sshgame.server.background import in_background
from tests.support.backend import until


@pytest.fixture(autouse=True)
def _no_earlier_garbage():
    """Its collection in mid-test would make the heap seem to shrink."""
    gc.collect()


class Knot:
    def __init__(self):
        self.knot = self


@pytest.mark.parametrize("old", [False, True])
async def test_young_cycles_go_by_the_clock_and_old_ones_in_a_full_collection(monkeypatch, old):
    monkeypatch.setattr(tuning, "FULL_COLLECTION_SECONDS", 0 if old else 10_000)
    monkeypatch.setattr(tuning, "HEAP_CHECK_SECONDS", 0)
    gc.disable()
    try:
        knot = Knot()
        if old:
            gc.collect()
        left, knot = weakref.ref(knot), None
        assert left()
        async with in_background(tuning.collect_garbage_periodically(lambda: 2000)):
            await until(lambda: left() is None)
    finally:
        gc.enable()


async def test_a_heap_that_its_players_explain_is_not_collected_while_it_is_large(monkeypatch):
    monkeypatch.setattr(tuning, "FULL_COLLECTION_SECONDS", 0)
    monkeypatch.setattr(tuning, "HEAP_CHECK_SECONDS", 0)
    generations, heap = [], []
    monkeypatch.setattr(gc, "collect", lambda generation=2: generations.append(generation))

    def players():
        if not heap:
            heap.extend(object() for _ in range(2 * tuning.QUICK_COLLECTION_BLOCKS))
        return 2000

    async with in_background(tuning.collect_garbage_periodically(players)):
        await until(lambda: len(generations) >= 3)
        assert set(generations) == {1}
        heap[:] = ["The players have gone."]
        await until(lambda: 2 in generations)


async def test_a_heap_that_outgrows_its_players_is_collected_early(monkeypatch):
    monkeypatch.setattr(tuning, "HEAP_CHECK_SECONDS", 0)
    monkeypatch.setattr(tuning, "BLOCKS_PER_PLAYER", 1)
    measured = asyncio.Event()

    def players():
        measured.set()
        return 2000

    async with in_background(tuning.collect_garbage_periodically(players)):
        await measured.wait()
        knot = Knot()
        knot.cargo = [object() for _ in range(sys.getallocatedblocks())]
        gc.collect()
        left, knot = weakref.ref(knot), None
        await until(lambda: left() is None)
