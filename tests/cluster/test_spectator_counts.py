"""`MatchView.spectators` counts the connections on every server that is alive."""

import asyncio
from unittest.mock import Mock

import pytest

from sshgame.backend.match import spectators
from sshgame.backend.match.spectators import UPDATE_SECONDS
from sshgame.backend.operator import Operator
from sshgame.backend.session.events import Announcement
from tests.support.backend import until


@pytest.fixture
async def handles(cluster):
    """Of a match on the first server, watched twice from the second and once from the third."""
    first, second, third = cluster.worlds
    handles = await cluster.pair(await first.enter("ada"), await first.enter("bob"), "none", 4)
    # Accounts, since a guest who never played does not outlive a server that is taken for dead.
    for name, world in (("cy", second), ("dee", second), ("eve", third)):
        await (await world.enter(name)).lobby.watch(handles[0].id)
    return handles


async def hears_of(cluster, handle, count):
    """Let the servers tick until the handle's listener is told of this many spectators."""
    heard = []
    handle.listen(lambda: heard.append(handle.view.spectators))
    async with asyncio.timeout(30):
        while count not in heard:
            await cluster.wait(UPDATE_SECONDS)


async def test_spectators_are_counted_as_they_come_and_go_on_any_server(cluster, handles):
    await hears_of(cluster, handles[0], 3)
    late = await (await cluster.worlds[0].enter()).lobby.watch(handles[0].id)
    assert late.view.spectators == 4
    (guest,) = cluster.worlds[2].backend.sessions.values()
    await hears_of(cluster, guest.watching[handles[0].id], 4)
    guest.end("Gone.")
    await hears_of(cluster, handles[0], 3)
    await cluster.play(handles, 2)
    assert handles[1].view.spectators == 3


async def test_a_server_that_opens_the_match_later_learns_the_count(cluster, handles):
    await hears_of(cluster, handles[0], 3)
    await cluster.start(1)
    late = await (await cluster.worlds[-1].enter()).lobby.watch(handles[0].id)
    await hears_of(cluster, late, 4)


async def test_a_dead_servers_spectators_stop_counting(cluster, handles):
    await hears_of(cluster, handles[0], 3)
    await cluster.kill(cluster.worlds[1])
    await hears_of(cluster, handles[0], 1)
    backend = cluster.worlds[0].backend
    assert await backend.read(lambda tx: tx.column("SELECT connections FROM spectators")) == [1]


async def test_a_server_wrongly_taken_for_dead_counts_again(cluster, handles, monkeypatch):
    await hears_of(cluster, handles[0], 3)
    stalled = cluster.worlds[1]
    awake, write = asyncio.Event(), stalled.backend.store.write

    async def stalled_write(work, **how):
        await awake.wait()
        return await write(work, **how)

    monkeypatch.setattr(stalled.backend.store, "write", stalled_write)
    try:
        async with asyncio.timeout(30):
            while handles[0].view.spectators != 1:
                await cluster.wait(UPDATE_SECONDS, stalled=stalled)
    finally:
        awake.set()
    await hears_of(cluster, handles[0], 3)


async def test_a_steady_count_costs_no_transaction(cluster, handles, monkeypatch):
    await hears_of(cluster, handles[0], 3)
    # Notifications arrive in order, so once this one has, every earlier one has too.
    await Operator(cluster.worlds[0].backend).say("Last.")
    sessions = [each for world in cluster.worlds for each in world.backend.sessions.values()]
    await until(lambda: all(Announcement("Last.") in session.events for session in sessions))
    await cluster.wait(UPDATE_SECONDS)
    queries = Mock()
    monkeypatch.setattr(spectators, "save_count", queries)
    monkeypatch.setattr(spectators, "counts_elsewhere", queries)
    await cluster.play(handles, 2)
    await cluster.wait(UPDATE_SECONDS)
    assert queries.mock_calls == []
