"""A long match costs no more than its length, and is never played through in one go."""

import asyncio
import tracemalloc
from collections import Counter

import pytest

from sshgame.ai.flagship.beliefs.clues import Clues
from sshgame.ai.players import analyse
from sshgame.backend.core.work.loop_turns import run_at_once
from tests.support.long_match import GAME, LONG, flagship_moves, store_match


@pytest.fixture
def open_store(open_sqlite):
    return open_sqlite


@pytest.fixture
async def moves_by_round(monkeypatch):
    """How many moves the rules were asked to make, in each round of the event loop."""
    counts, rounds, apply = Counter(), [0], type(GAME).apply

    def counting(*arguments):
        counts[rounds[0]] += 1
        return apply(*arguments)

    async def count_rounds():
        while True:
            await asyncio.sleep(0)
            rounds[0] += 1

    monkeypatch.setattr(type(GAME), "apply", counting)
    counter = asyncio.create_task(count_rounds())
    yield counts
    counter.cancel()


async def replay(session, match_id):
    played = await session.history.play_through(await session.history.replay(match_id))
    return played.positions(0)


async def watch(session, match_id):
    return await session.lobby.watch(match_id)


async def resume(session, match_id):
    return await session.lobby.resume(match_id)


@pytest.mark.parametrize("opening", [replay, watch, resume])
async def test_each_move_is_made_once_and_few_at_a_time(world, moves_by_round, opening):
    match_id = await store_match(world, LONG, finished=opening is replay)
    session = await world.enter("Longa")
    moves_by_round.clear()
    await opening(session, match_id)
    assert moves_by_round.total() == LONG
    assert max(moves_by_round.values()) < LONG / 4


@pytest.mark.parametrize("opening", [replay, watch])
async def test_it_takes_a_few_megabytes(world, ada, opening):
    match_id = await store_match(world, LONG, finished=opening is replay)
    tracemalloc.start()
    try:
        await opening(ada, match_id)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 3_000_000


async def test_any_position_is_right_in_any_order_and_a_few_moves_away(world, ada, moves_by_round):
    positions = await replay(ada, await store_match(world, 300))
    state, expected = GAME.start({}), []
    for seat, text in flagship_moves(300):
        state = GAME.apply(state, seat, GAME.parse(text))
        expected.append(GAME.view(state, 0, reveal=True))
    del expected[0]
    assert list(positions) == expected
    for step in [-1, *world.random.sample(range(len(expected)), len(expected))]:
        moves_by_round.clear()
        assert positions[step] == expected[step]
        assert moves_by_round.total() <= 300 / 30
    assert positions[5:8] == expected[5:8]


def test_a_review_reads_each_move_once(monkeypatch):
    read, real = [], Clues._follow
    monkeypatch.setattr(Clues, "_follow", lambda *given: read.append(real(*given)))
    run_at_once(analyse("flagship", {}, flagship_moves(60), 0))
    assert 50 < len(read) <= 60
