"""Slow work is bounded for each owner, fair between owners, and cancelled when its owner goes."""

import asyncio
import threading
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from sshgame.backend.core.errors import Refusal
from sshgame.backend.core.work.loop_turns import FREE_SECONDS
from sshgame.backend.core.work.work import WorkCancelled
from sshgame.config import Limits
from tests.support.backend import RandomPool, until
from tests.support.long_match import store_match
from tests.support.refusals import refused

FAR, ELSEWHERE = "192.0.2.7", "198.51.100.7"


class StuckPool(RandomPool):
    """Nothing is answered until `go` is set."""

    def __init__(self):
        self.go = asyncio.Event()
        self.waiting = []

    async def _wait(self, owner):
        self.waiting.append(owner)
        try:
            await self.go.wait()
        finally:
            self.waiting.remove(owner)

    async def choose(self, view, level, seed, owner, *more):
        await self._wait(owner)
        return await super().choose(view, level, seed, owner, *more)

    async def review(self, game, options, moves, seat, owner):
        await self._wait(owner)


@pytest.fixture
def pool(world):
    world.backend.context.pool = StuckPool()
    return world.backend.context.pool


def limit(world, **limits):
    world.backend.settings = replace(world.settings, limits=Limits(**limits))


@contextmanager
def held_up(run):
    """Occupy the store's thread that `run` uses. Yield an event that is set once it is."""
    begun, release = threading.Event(), threading.Event()

    def block(_tx):
        begun.set()
        release.wait(30)

    task = asyncio.ensure_future(run(block))
    try:
        yield begun
    finally:
        release.set()
        task.cancel()


def start(coroutine):
    return asyncio.create_task(coroutine)


async def test_logins_seeks_and_moves_do_not_wait_for_look_ups(world, ada, handles):
    with held_up(world.backend.store.slow_read) as begun:
        await until(begun.is_set)
        looking = start(ada.history.profile())
        late = await world.pair(await world.enter("cy"), await world.enter("dee"))
        await world.play(handles, 2)
        await world.play(late, 2)
        assert (handles[1].view.seq, late[1].view.seq, looking.done()) == (6, 2, False)
    assert (await looking).name == "ada"


async def test_a_move_does_not_wait_for_a_spectator_who_is_arriving(world, handles):
    move = str(handles[0].view.config.game.random_move(handles[0].view.game, world.random))
    watcher, store = await world.enter(address=FAR), world.backend.store
    await world.settle()
    with held_up(store.read) as reading, held_up(store.slow_read) as looking:
        await until(lambda: reading.is_set() and looking.is_set())
        arriving = start(watcher.lobby.watch(handles[0].id))
        await until(lambda: arriving.done() or len(world.backend.context.queues.requests))
        await asyncio.wait_for(handles[0].move(move), 10)
    watched = await arriving
    assert watched.view.seq == 5


@pytest.mark.parametrize(
    ("bound", "names", "words"),
    [
        ("requests_per_connection", ["ada"], "You have"),
        ("requests_per_player", ["ada", "ada", "ada"], "You have"),
        ("requests_per_address", ["ada", "bob", None], "Your address has"),
    ],
)
async def test_past_a_bound_the_answer_is_a_refusal_at_once(world, bound, names, words):
    limit(world, **{bound: 2})
    first, second, third, *_ = [await world.enter(name, address=FAR) for name in names] * 3
    other = await world.enter("cy", address=ELSEWHERE)
    with held_up(world.backend.store.slow_read):
        allowed = [start(session.history.recent()) for session in (first, second, other)]
        await until(lambda: len(world.backend.context.queues.requests) == 3)
        for ask in (third.history.recent, third.account.keys, third.lobby.cancel):
            with refused("limit", f"{words} too many requests"):
                await ask()
    assert await asyncio.gather(*allowed) == [[], [], []]
    assert await third.history.recent() == []


async def test_a_newcomer_goes_ahead_of_a_crowds_look_ups(world):
    crowd = [await world.enter(address=FAR) for _ in range(10)]
    newcomer, order = await world.enter("ada", address=ELSEWHERE), []

    async def look(session):
        await session.work.look_up(lambda _tx: order.append(session))

    with held_up(world.backend.store.slow_read):
        looks = [start(look(session)) for session in [*crowd * 5, newcomer]]
        await until(lambda: len(world.backend.context.queues.requests) == len(looks))
    await asyncio.gather(*looks)
    assert order.index(newcomer) <= 3


async def test_all_that_waits_is_refused_when_its_session_ends(world, pool, ada):
    match_id = await store_match(world, 20)
    replay = await ada.history.replay(match_id)
    queues = world.backend.context.queues
    with held_up(world.backend.store.slow_read):
        asked = [
            start(ada.history.review(replay, 0)),
            start(ada.history.replay(match_id)),
            start(ada.history.leaderboard("salvo")),
            start(ada.lobby.watch(match_id)),
            start(ada.history.play_through(replay)),
        ]
        await until(lambda: pool.waiting and len(queues.requests) == 4)
        ada.end("Gone.")
        answers = await asyncio.gather(*asked, return_exceptions=True)
    assert [type(answer) for answer in answers] == [WorkCancelled] * len(asked)
    assert (pool.waiting, len(queues.requests), len(queues.reviews)) == ([], 0, 0)
    assert match_id not in world.backend.matches
    with pytest.raises(WorkCancelled):
        await ada.history.profile()


async def test_a_move_that_is_being_stored_finishes_when_its_session_ends(world, handles, seated):
    move = str(handles[0].view.config.game.random_move(handles[0].view.game, world.random))
    write, asked, go = world.backend.store.write, asyncio.Event(), asyncio.Event()

    async def delayed(work, **how):
        asked.set()
        await go.wait()
        return await write(work, **how)

    world.backend.store.write = delayed
    moving = start(seated[0].work.in_turn(lambda: handles[0].move(move)))
    await asked.wait()
    seated[0].end("Gone.")
    go.set()
    await moving
    assert handles[1].view.seq == 5


async def test_a_move_whose_task_is_cancelled_as_it_is_stored_reaches_both_seats(world, handles):
    move = str(handles[0].view.config.game.random_move(handles[0].view.game, world.random))
    write, stored = world.backend.store.write, asyncio.Event()

    async def never_answered(work, **how):
        await write(work, **how)
        stored.set()
        await asyncio.Event().wait()

    await world.settle()
    world.backend.store.write = never_answered
    moving = start(handles[0].move(move))
    await stored.wait()
    world.backend.store.write = write
    moving.cancel()
    await until(lambda: [handle.view.seq for handle in handles] == [5, 5])
    await world.play(handles, 1)
    assert handles[1].view.seq == 6


async def test_reviews_are_bounded_for_a_player_and_for_an_address(world, pool):
    limit(world, reviews_per_player=1, reviews_per_address=2)
    one, two, three = [await world.enter(address=FAR) for _ in range(3)]
    replay = await one.history.replay(await store_match(world, 20))
    reviews = [start(session.history.review(replay, 0)) for session in (one, two)]
    await until(lambda: len(pool.waiting) == 2)
    with refused("limit", "You have too many reviews"):
        await one.history.review(replay, 1)
    with refused("limit", "Your address has too many reviews"):
        await three.history.review(replay, 0)
    pool.go.set()
    await asyncio.gather(*reviews)
    await three.history.review(replay, 0)


async def test_a_computer_thinks_on_its_opponents_account_and_only_while_they_stay(world, pool):
    ada = await world.enter("ada", address=FAR)
    handle = await ada.lobby.play_computer(world.backend.match_config("salvo"), "admiral")
    await until(lambda: pool.waiting)
    assert pool.waiting == [(FAR, ada.player.id, ada.id)]
    again = await world.enter("ada", address=ELSEWHERE)
    await again.lobby.resume(handle.id)
    await until(lambda: pool.waiting == [(ELSEWHERE, ada.player.id, again.id)])
    again.end("Gone.")
    await world.settle()
    assert (pool.waiting, len(world.backend.matches)) == ([], 0)
    pool.go.set()
    back = await (await world.enter("ada")).lobby.resume(handle.id)
    await world.settle()
    assert back.view.game.to_move == (back.seat,)


async def test_computers_that_are_overdue_keep_no_flag_from_falling(
    world, pool, handles, monkeypatch
):
    monkeypatch.setattr("sshgame.backend.match.upkeep.DUE_MATCHES_PER_TICK", 2)
    guest = await world.enter()
    for _ in range(3):
        await guest.lobby.play_computer(world.backend.match_config("salvo", clock="none"), "cadet")
    for _ in range(80):
        world.clock.elapsed += 4
        await world.backend.scheduler.tick()
    await until(lambda: handles[0].view.game.outcome)


async def test_an_address_may_have_only_so_many_moves_open(world):
    limit(world, open_moves_per_address=50)
    finished = await store_match(world, 20)
    live = await store_match(world, 20, finished=False)
    one, two = [await world.enter(address=FAR) for _ in range(2)]
    replay = await one.history.replay(finished)
    kept = await one.history.play_through(replay)
    await one.lobby.watch(live)
    with refused("limit", "too many long matches"):
        await two.history.play_through(replay)
    with refused("limit", "too many long matches"):
        await two.lobby.watch(live)
    assert one.watching[live].view.spectators == 1
    await (await world.enter(address=ELSEWHERE)).lobby.watch(live)
    del kept
    await two.lobby.watch(live)
    one.end("Gone.")
    await two.history.play_through(replay)


def make_busy(session):
    session.work.charge(1000 * FREE_SECONDS)


async def test_busy_addresses_get_one_turn_in_each_round_of_the_loop_and_others_do_not_wait(world):
    crowd = [await world.enter(address=FAR) for _ in range(20)]
    quiet = await world.enter(address=ELSEWHERE)
    done = []

    async def note():
        done.append(True)

    make_busy(crowd[0])
    turns = asyncio.gather(*(session.work.in_turn(note) for session in crowd))
    await asyncio.sleep(0)
    await quiet.work.in_turn(note)
    assert len(done) == 1
    while not turns.done():
        before = len(done)
        await asyncio.sleep(0)
        assert len(done) - before <= 1
    assert len(done) == 21


async def test_a_busy_spectator_hears_of_a_move_after_the_players(world, handles):
    watcher, heard = await world.enter(address=FAR), []
    watched = await watcher.lobby.watch(handles[0].id)
    for handle in (watched, *handles):
        handle.listen(lambda seat=handle.seat: heard.append(seat))
    make_busy(watcher)
    await world.play(handles, 1)
    await until(lambda: None in heard)
    assert heard.index(None) >= 2


async def test_a_refusal_inside_a_turn_reaches_its_caller(world, ada):
    with pytest.raises(Refusal, match="No account"):
        await ada.work.in_turn(lambda: ada.history.profile("nobody"))
