"""Players on different servers, as if on one."""

import asyncio
import signal
from collections import Counter

import pytest
from msgspec.structs import replace

from sshgame.backend.accounts.queries import sessions
from sshgame.backend.core.errors import Refusal
from sshgame.backend.operator import Operator
from sshgame.backend.session import failover
from sshgame.backend.session.events import Announcement, ServiceChanged
from sshgame.games import GAMES, Outcome, Phase, Reason
from tests.support.backend import until
from tests.support.refusals import refused


@pytest.fixture
async def ada(cluster):
    return await cluster.worlds[0].enter("ada")


@pytest.fixture
async def bob(cluster):
    return await cluster.worlds[1].enter("bob")


def handle_of(session):
    (handle,) = session.handles.values()
    return handle


def ask(cluster, sql):
    return cluster.worlds[-1].backend.read(lambda tx: tx.rows(sql))


async def test_players_meet_play_chat_and_are_watched_and_rated(cluster, ada, bob):
    handles = await cluster.pair(ada, bob, moves=3)
    watcher = await (await cluster.worlds[2].enter()).lobby.watch(handles[0].id)
    await cluster.play([*handles, watcher], 3)
    await handle_of(ada).say("Good luck")
    assert [line.text for line in await until(lambda: handle_of(bob).view.chat)] == ["Good luck"]
    await handles[0].resign()
    assert await until(lambda: watcher.view.game.outcome) == Outcome(1, Reason.RESIGNED)
    assert await ask(cluster, "SELECT matches FROM ratings") == [(1,), (1,)]
    await asyncio.gather(*(handle.rematch() for handle in handles))
    await until(lambda: len(ada.handles) == len(bob.handles) == 2)
    assert await ask(cluster, "SELECT COUNT(*) FROM matches") == [(2,)]


async def test_a_server_does_no_work_for_a_match_that_it_does_not_host(
    cluster, ada, bob, monkeypatch
):
    bystander = cluster.worlds[2].backend.store
    handles = await cluster.pair(ada, bob, moves=2)
    heard = []
    monkeypatch.setattr(bystander.pubsub, "deliver", lambda topic, _=0: heard.append(topic))
    await cluster.play(handles, 6)
    await Operator(ada.backend).say("Notifications arrive in order, so this is the last.")
    assert set(await until(lambda: heard)) == {"notices"}


async def test_a_newer_connection_elsewhere_takes_the_seat(cluster, ada, bob):
    await cluster.pair(ada, bob, moves=4)
    before = handle_of(ada).view.game
    again = await cluster.worlds[2].enter("ada")
    assert (await again.lobby.resume(again.live_match.id)).view.game == before
    assert "somewhere else" in await until(lambda: ada.end_reason)


async def test_a_crowd_that_seeks_at_once_is_paired_once_each(cluster):
    crowd = [await cluster.worlds[n % 3].enter(f"sailor{chr(97 + n)}") for n in range(18)]
    await asyncio.gather(*(each.lobby.seek(each.backend.match_config("salvo")) for each in crowd))
    await until(lambda: all(each.handles for each in crowd))
    seated = Counter(await ask(cluster, "SELECT player_id FROM seats"))
    assert list(seated.values()) == [1] * 18


async def test_one_new_key_at_every_server_at_once_is_one_account(cluster):
    entered = await asyncio.gather(*(world.enter("eve") for world in cluster.worlds * 2))
    assert len({session.player.id for session in entered}) == 1


async def test_of_two_who_join_one_room_one_gets_in(cluster, ada, bob):
    eve = await cluster.worlds[2].enter("eve")
    room = await ada.lobby.host(ada.backend.match_config("flagship"))
    joins = (guest.lobby.join(room.code) for guest in (bob, eve))
    results = await asyncio.gather(*joins, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1


async def test_both_resigning_at_once_gives_one_result(cluster, ada, bob):
    handles = await cluster.pair(ada, bob, moves=4)
    results = await asyncio.gather(*(t.resign() for t in handles), return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1
    assert await ask(cluster, "SELECT SUM(wins), SUM(losses) FROM records") == [(1, 1)]


async def test_a_players_limit_counts_every_server(cluster):
    for world in cluster.worlds:
        settings = world.backend.settings
        world.backend.settings = replace(
            settings, limits=replace(settings.limits, matches_per_player=2)
        )
    everywhere = [await world.enter("ada") for world in cluster.worlds]
    starts = (
        each.lobby.play_computer(each.backend.match_config("salvo"), "cadet") for each in everywhere
    )
    results = await asyncio.gather(*starts, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1


async def test_the_operator_reaches_players_on_every_server(cluster, ada, bob):
    operator = Operator(cluster.worlds[2].backend)
    assert {row["name"] for row in await operator.who()} == {ada.player.name, bob.player.name}
    await operator.say("Tea at four.")
    await until(lambda: all(Announcement("Tea at four.") in each.events for each in (ada, bob)))
    await operator.ban(ada.player.name, reason="mutiny")
    assert "mutiny" in await until(lambda: ada.end_reason)
    with refused("forbidden", "mutiny"):
        await cluster.worlds[1].enter("ada")


async def test_no_login_slips_past_a_ban_made_at_the_same_moment(cluster, ada):
    logins = [cluster.worlds[number % 2].enter("ada") for number in range(12)]
    ban = Operator(cluster.worlds[2].backend).ban(ada.player.name)
    await asyncio.gather(*logins[:6], ban, *logins[6:], return_exceptions=True)
    assert await ask(cluster, "SELECT id FROM sessions WHERE farewell IS NULL") == []


async def test_a_flag_falls_once_though_every_server_sees_it(cluster, ada, bob):
    handles = await cluster.pair(ada, bob, clock="3+2", moves=4)
    await cluster.wait(200)
    await until(lambda: all(handle.view.game.outcome for handle in handles))
    assert await ask(cluster, "SELECT COUNT(*) FROM actions WHERE text = 'flag'") == [(1,)]
    assert await ask(cluster, "SELECT matches FROM ratings") == [(1,), (1,)]


async def test_a_computer_whose_server_died_moves_once(cluster, ada):
    dying = cluster.worlds[0]
    dying.pool.choose = lambda *_: asyncio.Event().wait()
    await ada.lobby.play_computer(ada.backend.match_config("battleship", None, "none"), "cadet")
    await cluster.kill(dying)
    assert await ask(cluster, "SELECT COUNT(*) FROM actions") == [(0,)]
    await cluster.wait(30)
    assert await ask(cluster, "SELECT COUNT(*) FROM actions") == [(1,)]


async def test_a_dead_server_takes_only_its_connections(cluster, ada, bob, monkeypatch):
    monkeypatch.setattr(failover, "SESSIONS_REMOVED_AT_ONCE", 2)
    await cluster.pair(ada, bob, moves=4)
    for game in GAMES:
        guest = await cluster.worlds[0].enter()
        await guest.lobby.seek(guest.backend.match_config(game))
    seat = handle_of(ada).seat
    await cluster.kill(cluster.worlds[0])
    await cluster.wait(11)
    assert await ask(cluster, "SELECT id FROM sessions") == [(bob.id,)]
    assert await ask(cluster, "SELECT COUNT(*) FROM seeks") == [(0,)]
    assert await ask(cluster, "SELECT COUNT(*) FROM servers") == [(2,)]
    await until(lambda: handle_of(bob).grace_left(seat))
    again = await cluster.worlds[1].enter("ada")
    handle = await again.lobby.resume(again.live_match.id)
    await cluster.play([handle, handle_of(bob)], 2)
    assert (handle.view.seq, handle_of(bob).grace_left(seat)) == (6, None)


async def test_a_server_wrongly_taken_for_dead_carries_on(cluster, ada, bob, monkeypatch):
    handles = await cluster.pair(ada, bob, moves=4)
    awake, write = asyncio.Event(), ada.backend.store.write

    async def stalled_write(work, **how):
        await awake.wait()
        return await write(work, **how)

    monkeypatch.setattr(ada.backend.store, "write", stalled_write)
    try:
        await cluster.wait(11, stalled=cluster.worlds[0])
        assert await ask(cluster, "SELECT id FROM sessions") == [(bob.id,)]
    finally:
        awake.set()
    await cluster.wait(1)
    assert await bob.backend.read(sessions.count) == 2
    await until(lambda: all(handle_of(bob).grace_left(seat) is None for seat in (0, 1)))
    await cluster.play(handles, 2)
    await ada.lobby.host(ada.backend.match_config("salvo"))
    assert ada.end_reason is None


async def test_while_postgres_is_away_players_are_told_and_no_clock_runs(
    cluster, ada, bob, postgres
):
    handles = await cluster.pair(ada, bob, moves=4)
    mover = next(handle for handle in handles if handle.seat in handle.view.game.to_move)
    before = mover.time_left()
    postgres.stop(signal.SIGQUIT)
    try:
        ticks = asyncio.gather(*(world.backend.scheduler.tick() for world in cluster.worlds))
        with refused("limit", "cannot save"):
            await mover.resign()
        await ticks
        assert ada.events[-1] == bob.events[-1] == ServiceChanged(False)
        cluster.clock.elapsed += 4000
        assert mover.time_left() == before
    finally:
        postgres.start()
    async with asyncio.timeout(30):
        while not all(world.backend.database_available for world in cluster.worlds):
            await asyncio.gather(*(world.backend.scheduler.tick() for world in cluster.worlds))
    assert ServiceChanged(True) in ada.events
    assert (mover.time_left(), mover.view.game.phase) == (before, Phase.PLAY)
    await cluster.play(handles, 2)
    assert mover.view.seq == 6
