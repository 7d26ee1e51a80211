"""A competition as a place, and the watchers' talk, in plain mode and over JSON."""

from sshgame.backend.competition.following import SECONDS_BETWEEN_READINGS
from tests.support.backend import until
from tests.support.competitions import begin, organise, playing
from tests.support.line_clients import Bot, Reader


async def hears(client, words):
    await until(lambda: words in " ".join(client.output.decode().splitlines()))


async def test_an_arena_of_three_in_plain_mode(club):
    readers = [await club.connect(Reader, name) for name in ("ada", "bob", "eve")]
    outsider = await club.connect(Reader, "zed")
    code = await organise(readers[0].session, public=False)
    for reader in readers:
        await reader.type(f"enter {code}")
    await readers[0].type("say Ready?")
    await readers[1].type(f"talk {code.lower()} Yes")
    await hears(readers[2], "ada in the competition: Ready? bob in the competition: Yes")
    assert "No competition" in await readers[0].type("talk 2222-2222 for the club only")
    await readers[0].type("talk Best-ever game")
    said = await outsider.type("talk")
    assert ("Best-ever" in said, "Ready" in said, "club only" in said) == (True, False, False)

    await readers[0].type("start")
    await club.world.wait(SECONDS_BETWEEN_READINGS)
    (idle,) = (each for each in readers if not playing(each.session))
    loser, winner = (each for each in readers if each is not idle)
    await hears(idle, "here is the best match in play")
    await idle.type("say Try the corner")
    await hears(idle, "among the watchers: Try the corner")
    assert b"corner" not in loser.output + winner.output
    await playing(loser.session)[0].resign()
    await hears(winner, "among the watchers: Try the corner")
    await hears(idle, f"Competition news: {winner.session.player.name} beat")


async def test_a_program_talks_in_each_place(club):
    bots = [await club.connect(Bot, name) for name in ("ada", "bob", "eve")]
    code = await begin(club.world, [bot.session for bot in bots], bots=True)
    (idle,) = (each for each in bots if not playing(each.session))
    player = next(each for each in bots if each is not idle)
    match = (await idle.ask("standings", code=code))["featured"]
    assert match == player.handle.id
    assert (await player.ask("standings", code=code))["featured"] is None
    assert (await idle.ask("say", match=match, text="Hm"))["code"] == "forbidden"
    await idle.ask("watch", match=match)
    await idle.ask("say", match=match, text="Hm")
    assert (await player.ask("talk", match=match, listen=True))["lines"] == []

    await player.ask("talk", code=code, listen=True)
    await idle.ask("say", code=code, text="Hello")
    await hears(player, "Hello")
    (message,) = player.heard()
    assert (message["code"], message["match"]) == (code, None)
    assert (await player.ask("talk"))["lines"] == []
    await player.send("resign")
    assert [line["text"] for line in (await player.ask("talk", match=match))["lines"]] == ["Hm"]
