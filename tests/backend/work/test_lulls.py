"""Screens are built one after another, when the event loop is idle."""

import asyncio
from types import SimpleNamespace

import pytest

from sshgame.backend.core.work import lulls


@pytest.fixture
def clocks(monkeypatch):
    now = SimpleNamespace(cpu=0.0, wall=0.0)
    fake = SimpleNamespace(thread_time=lambda: now.cpu, monotonic=lambda: now.wall)
    monkeypatch.setattr(lulls, "time", fake)
    return now


async def test_one_screen_is_finished_before_the_next_begins(clocks):
    queue, steps = lulls.Lulls(), []

    async def build(name):
        await queue.wait((name,))
        for _ in range(50):
            steps.append(name)
            clocks.cpu += 0.001
            await asyncio.sleep(0)

    await asyncio.gather(*map(build, "abc"))
    assert "".join(steps) == "a" * 50 + "b" * 50 + "c" * 50


@pytest.mark.parametrize(("round_seconds", "rounds_each"), [(0.001, 80), (0.025, 10)])
async def test_a_loop_that_is_never_idle_still_lets_everyone_in(clocks, round_seconds, rounds_each):
    queue, rounds = lulls.Lulls(), 0
    everyone = asyncio.gather(*(queue.wait((name,)) for name in "abc"))
    while not everyone.done():
        clocks.cpu += round_seconds
        clocks.wall += round_seconds + 1e-9
        rounds += 1
        await asyncio.sleep(0)
    assert 3 * rounds_each <= rounds < 4 * rounds_each
