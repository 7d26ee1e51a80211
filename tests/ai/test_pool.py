import asyncio
import os
import signal
import socket
import subprocess
import sys
from dataclasses import replace
from random import Random
from types import MappingProxyType

import psutil
import pytest
import uvloop

from benchmarks.strength.arena import play
from benchmarks.strength.opponents import random_mover
from sshgame.ai import Pool, ThinkingFailed
from sshgame.ai.players import choose
from sshgame.ai.pool.messages import MoveRequest, ReviewSlice
from sshgame.ai.pool.process import WorkerProcess
from sshgame.games import GAMES
from tests.support.long_match import LONG, flagship_moves

RULES = GAMES["battleship"]
VIEW = RULES.view(RULES.start({}), 0)
MOVE = choose(VIEW, "admiral", Random(7))

SERVER = """
import asyncio, sys
from sshgame.ai import Pool
from sshgame.games import GAMES
async def main():
    rules = GAMES["salvo"]
    await Pool(1).choose(rules.view(rules.start({}), 0), "admiral", 1)
    print("numpy" in sys.modules, flush=True)
    await asyncio.Event().wait()
asyncio.run(main())
"""


@pytest.fixture
async def pool():
    pool = Pool(1)
    yield pool
    await pool.close()


@pytest.fixture
def children():
    """The processes that this test has started."""
    earlier = set(psutil.Process().children())
    return lambda: list(set(psutil.Process().children()) - earlier)


class Requests(list):
    def __init__(self):
        super().__init__()
        self.grew = asyncio.Event()

    async def reach(self, count):
        """Return as soon as a worker has been sent this many, and before it can answer."""
        while len(self) < count:
            self.grew.clear()
            await self.grew.wait()


@pytest.fixture
def requests(monkeypatch):
    """Everything that workers are asked, in order."""
    asked, ask = Requests(), WorkerProcess.ask

    async def noting(worker, request):
        asked.append(request)
        asked.grew.set()
        return await ask(worker, request)

    monkeypatch.setattr(WorkerProcess, "ask", noting)
    return asked


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.01)


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def long_match():
    return play("flagship", {}, (random_mover, random_mover), Random(5))[1]


async def test_workers_start_on_first_need_and_leave_nothing_when_idle(children):
    pool = Pool(2, idle_seconds=0.05)
    for _ in range(2):
        assert pool.workers == 0
        assert await pool.choose(VIEW, "admiral", 7) == MOVE
        assert pool.workers == len(children()) == 1
        await until(lambda: not children())
    await pool.close()


def test_under_uvloop_a_worker_is_lowly_and_shares_no_socket_or_process_group(children):
    async def serve():
        pool = Pool(1)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.set_inheritable(True)
            assert await pool.choose(VIEW, "admiral", 7) == MOVE
        (worker,) = children()
        assert worker.nice() >= min(19, psutil.Process().nice() + 10)
        assert worker.num_threads() == 1
        assert worker.net_connections("inet") == []
        assert os.getpgid(worker.pid) != os.getpgid(0)
        await pool.close()
        assert not children()

    uvloop.run(serve())


async def test_the_server_never_imports_numpy_and_its_workers_die_with_it():
    with subprocess.Popen([sys.executable, "-c", SERVER], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout.readline() == b"False\n"
            (worker,) = psutil.Process(server.pid).children()
        finally:
            server.kill()
    await until(lambda: ended(worker))


async def test_a_dead_worker_costs_a_retry_and_not_the_review_it_was_making(
    pool, children, requests
):
    moves = long_match()
    whole = await pool.review("flagship", {}, moves, 0)
    assert len(requests) > 1, "the review must span several slices"
    requests.clear()
    review = asyncio.create_task(pool.review("flagship", {}, moves, 0))
    await requests.reach(2)
    children()[0].kill()
    assert await pool.choose(VIEW, "admiral", 7) == MOVE
    assert await review == whole
    assert sum(isinstance(each, ReviewSlice) and bool(each.begin) for each in requests) == 2


async def test_a_hung_worker_is_replaced(pool, children, requests):
    await pool.choose(VIEW, "cadet", 1)
    (hung,) = children()
    hung.send_signal(signal.SIGSTOP)
    patience, pool.hung_seconds = pool.hung_seconds, 0.05
    move = asyncio.create_task(pool.choose(VIEW, "admiral", 7))
    await requests.reach(2)
    pool.hung_seconds = patience
    assert await move == MOVE
    assert ended(hung)


async def test_a_job_that_always_fails_is_given_up_after_retries(pool, requests, caplog):
    with pytest.raises(ThinkingFailed):
        await pool.choose(replace(VIEW, seat=None), "admiral", 1)
    assert len(requests) == 3
    assert "AssertionError" in caplog.text
    assert await pool.choose(VIEW, "admiral", 7) == MOVE


async def test_a_job_that_cannot_be_sent_is_reported(pool):
    with pytest.raises(ThinkingFailed):
        await pool.choose(replace(VIEW, options=MappingProxyType({})), "cadet", 1)


async def test_a_worker_that_cannot_start_is_reported(pool, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with pytest.raises(ThinkingFailed):
        await pool.choose(VIEW, "cadet", 1)


async def test_an_unknown_level_is_named(pool):
    with pytest.raises(
        ValueError, match="cadet, lieutenant, captain, commodore, admiral, not 'ensign'"
    ):
        await pool.choose(VIEW, "ensign", 1)


async def test_the_budget_shrinks_under_load_and_recovers(pool, requests):
    await asyncio.gather(*(pool.choose(VIEW, "admiral", seed) for seed in range(40)))
    efforts = [request.effort for request in requests]
    assert efforts == sorted(efforts)
    assert (efforts[0], efforts[-1]) == (0.1, 1)


async def test_moves_and_reviews_do_not_starve_each_other(pool, requests):
    reviews = [asyncio.create_task(pool.review("flagship", {}, long_match(), s)) for s in (0, 1)]
    await asyncio.gather(*(pool.choose(VIEW, "cadet", seed) for seed in range(9)))
    order = "".join("m" if isinstance(request, MoveRequest) else "r" for request in requests)
    assert order.startswith("mmmmrmmmmrm")
    assert [review.seat for review in await asyncio.gather(*reviews)] == [0, 1]


async def test_a_cancelled_move_does_not_become_the_answer_to_the_next(pool, requests):
    unwanted = asyncio.create_task(pool.choose(VIEW, "cadet", 1))
    await requests.reach(1)
    unwanted.cancel()
    assert await pool.choose(VIEW, "admiral", 7) == MOVE


async def test_the_number_of_workers_follows_the_setting(pool, children):
    for cores, workers in ((1.5, 2), (0.5, 1)):
        pool.cores = cores
        await asyncio.gather(*(pool.choose(VIEW, "cadet", seed) for seed in range(6)))
        await until(lambda expected=workers: len(children()) == pool.workers == expected)


async def test_a_small_share_of_a_core_rests_and_closing_ends_the_wait(children, requests):
    pool = Pool(1e-9)
    await pool.choose(VIEW, "admiral", 1)
    waiting = asyncio.create_task(pool.choose(VIEW, "admiral", 2))
    assert not (await asyncio.wait([waiting], timeout=0.2))[0]
    await pool.close()
    assert len(requests) == 1
    assert not children()
    for refused in (waiting, pool.choose(VIEW, "admiral", 3)):
        with pytest.raises(ThinkingFailed):
            await refused


@pytest.mark.parametrize("address", ["crowd", "elsewhere"])
async def test_a_crowd_of_admirals_neither_delays_nor_weakens_another_players_computer(
    pool, requests, address
):
    owners = [("crowd", guest) for guest in range(12)] * 25
    crowd = [asyncio.create_task(pool.choose(VIEW, "admiral", 1, owner)) for owner in owners]
    await requests.reach(30)
    await pool.choose(VIEW, "cadet", 1, (address, 99))
    assert requests[30].level == "cadet"
    assert (requests[29].effort, requests[30].effort == 1) == (0.05, address == "elsewhere")
    for move in crowd:
        move.cancel()


async def test_a_short_review_does_not_wait_for_the_end_of_anothers_long_one(pool, requests):
    long = asyncio.create_task(pool.review("flagship", {}, flagship_moves(LONG), 0, ("one",)))
    await requests.reach(1)
    short = await pool.review("flagship", {}, flagship_moves(20), 1, ("other",))
    assert (short.seat, long.done()) == (1, False)
    long.cancel()
    await asyncio.wait([long])
    await pool.review("flagship", {}, flagship_moves(20), 1, ("other",))
    assert requests[0].number not in requests[-1].others, "The worker is told to drop it."
