import asyncio
import gc
import weakref

import pytest

from sshgame.admin.background import in_background
from sshgame.serving import process
from tests.support.hall import until


class Knot:
    def __init__(self):
        self.knot = self


@pytest.mark.parametrize("old", [False, True])
async def test_young_cycles_go_by_the_clock_and_old_ones_in_a_full_collection(monkeypatch, old):
    monkeypatch.setattr(process, "FULL_COLLECTION_SECONDS", 0 if old else 10_000)
    gc.disable()
    try:
        knot = Knot()
        if old:
            gc.collect()
        left, knot = weakref.ref(knot), None
        await asyncio.sleep(0)
        assert left()
        async with in_background(process.collect_steadily(lambda: 2000)):
            await until(lambda: left() is None)
    finally:
        gc.enable()
