from msgspec.structs import replace

from sshgame.backend.accounts.queries import players
from tests.support.refusals import refused


async def test_chat_arrives_sanitized_and_a_mute_outlasts_a_reconnection(world, handles, seated):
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


async def test_scripts_and_joined_emoji_arrive_whole(handles):
    line = "สวัสดี किताब 👩🏽\u200d🚀"
    await handles[0].say(line)
    assert handles[1].view.chat[-1].text == line
