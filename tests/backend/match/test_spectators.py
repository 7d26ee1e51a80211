"""What spectators may see, and how they are counted."""

from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.backend.match.spectators import UPDATE_SECONDS
from tests.support.backend import until
from tests.support.refusals import refused


async def test_a_spectator_follows_with_no_secrets_and_no_voice(world, handles):
    spectator = await (await world.enter()).lobby.watch(handles[0].id.upper())
    seen = []
    spectator.listen(lambda: seen.append(spectator.view.seq))
    handles[0].save_notes(pencil="A1")
    await handles[0].say("hello")
    await world.play(handles, 1)
    await until(lambda: 5 in seen)
    assert (spectator.view.game.setups, spectator.view.chat, spectator.notes) == (
        (None, None),
        (),
        {},
    )
    with refused("forbidden"):
        await spectator.say("B7!")
    with refused("forbidden"):
        await spectator.resign()


async def test_a_private_match_is_for_its_players_and_those_with_the_code(world, ada, bob):
    room = await ada.lobby.host(world.backend.match_config("salvo"))
    handle = await bob.lobby.join(room.code)
    eve, friend = await world.enter("eve"), await world.enter("cy")
    with refused("forbidden", "private"):
        await eve.lobby.watch(handle.id)
    assert (await friend.lobby.watch(code=room.code)).id == handle.id
    await world.backend.shared(LobbyFeed).refresh()
    assert eve.lobby.live_matches == []
    await handle.resign()
    with refused("forbidden", "private"):
        await eve.history.replay(handle.id)
    assert await eve.history.recent() == await eve.history.finished_matches("ada") == []
    assert (await ada.history.replay(handle.id)).id == handle.id


async def test_a_crowd_of_spectators_costs_the_players_one_repaint_and_no_version(world, handles):
    def version(tx):
        return tx.value("SELECT version FROM matches")

    before, repaints = await world.backend.read(version), []
    handles[0].listen(lambda: repaints.append(handles[0].view.spectators))
    crowd = [await world.enter() for _ in range(200)]
    for session in crowd:
        await session.lobby.watch(handles[0].id)
    await world.wait(UPDATE_SECONDS)
    assert repaints == [200]
    for session in crowd[1:]:
        session.end("Gone.")
    await world.wait(UPDATE_SECONDS)
    assert repaints == [200, 1]
    assert await world.backend.read(version) == before


async def test_a_flapping_spectator_repaints_the_players_once_in_each_interval(world, handles):
    session, repaints = await world.enter(), []
    handles[0].listen(lambda: repaints.append(handles[0].view.spectators))
    for _ in range(16):
        spectator = await session.lobby.watch(handles[0].id)
        await world.wait(UPDATE_SECONDS / 16)
        spectator.leave()
        await world.wait(UPDATE_SECONDS / 16)
    assert repaints == [1]
    await world.wait(UPDATE_SECONDS)
    (await session.lobby.watch(handles[0].id)).leave()
    await world.wait(UPDATE_SECONDS)
    assert repaints == [1, 0]


async def test_after_a_restart_nobody_is_watching(world, handles):
    await (await world.enter()).lobby.watch(handles[0].id)
    await world.wait(UPDATE_SECONDS)
    await world.stop()
    await world.start()
    handle = await (await world.enter("ada")).lobby.resume(handles[0].id)
    await world.wait(UPDATE_SECONDS)
    assert handle.view.spectators == 0
