"""Spectators, chat and the archive: who may see what."""

from msgspec.structs import replace

from sshgame.store.queries import players
from tests.support.backend import until
from tests.support.refusals import refused


async def test_a_spectator_follows_with_no_secrets_and_no_voice(world, handles):
    chair = await (await world.enter()).lobby.watch(handles[0].id.upper())
    seen = []
    chair.listen(lambda: seen.append(chair.view.seq))
    handles[0].save_notes(pencil="A1")
    await handles[0].say("hello")
    await world.play(handles, 1)
    await until(lambda: 5 in seen)
    assert (chair.view.game.setups, chair.view.chat, chair.notes) == ((None, None), (), {})
    with refused("forbidden"):
        await chair.say("B7!")
    with refused("forbidden"):
        await chair.resign()


async def test_a_private_match_is_for_its_players_and_those_with_the_code(world, ada, bob):
    room = await ada.lobby.host(world.backend.match_config("salvo"))
    handle = await bob.lobby.join(room.code)
    eve, friend = await world.enter("eve"), await world.enter("cy")
    with refused("forbidden", "private"):
        await eve.lobby.watch(handle.id)
    assert (await friend.lobby.watch(code=room.code)).id == handle.id
    await world.backend.lobby_feed.refresh()
    assert eve.lobby.live_matches == []
    await handle.resign()
    with refused("forbidden", "private"):
        await eve.history.replay(handle.id)
    assert await eve.history.recent() == await eve.history.finished_matches("ada") == []
    assert (await ada.history.replay(handle.id)).id == handle.id


async def test_a_match_can_be_replayed_only_when_it_is_over(world, ada, handles):
    with refused("forbidden", "still in play"):
        await ada.history.replay(handles[0].id)
    await handles[0].offer_draw()
    await handles[1].offer_draw()
    replay = await (await world.enter()).history.replay(handles[0].id)
    positions = replay.positions(0)
    assert [len(position.events) for position in positions] == [0, 1, 2]
    assert positions[0].setups == handles[0].view.game.setups


async def test_history_comes_in_pages(world, ada):
    ids = []
    for _ in range(3):
        handle = await ada.lobby.play_computer(world.backend.match_config("salvo"), "cadet")
        await handle.resign()
        await world.wait(1)
        ids.insert(0, handle.id)
    page = await ada.history.finished_matches(limit=2)
    page += await ada.history.finished_matches(before=page[-1].ended_at, limit=2)
    assert [listing.id for listing in page] == ids


async def test_chat_arrives_harmless_and_a_mute_outlasts_a_reconnection(world, handles, seated):
    await handles[0].say("\x1b[2J[bold \u202ehi")
    assert [line.text for line in handles[1].view.chat] == ["?[2J[bold hi"]
    await handles[1].mute()
    await handles[1].say("bye")
    again = await (await world.enter(seated[1].player.name)).lobby.resume(handles[0].id)
    assert [line.text for line in again.view.chat] == ["bye"]
    assert (len(handles[0].view.chat), handles[0].view.muted) == (2, False)


async def test_the_operator_can_silence_a_player_or_everyone(world, handles, seated):
    await world.backend.write(lambda tx: players.update(tx, seated[0].player.id, silenced=1))
    await world.settle()
    with refused("forbidden", "operator"):
        await handles[0].say("hello")
    world.backend.settings = replace(world.settings, chat=False)
    with refused("forbidden", "turned off"):
        await handles[1].say("hello")
