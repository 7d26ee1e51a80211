"""A competition's talk and times, and the watchers' talk, in plain mode and over JSON."""

from sshgame.backend.accounts.visitor import FrontEnd, Visitor
from sshgame.backend.competition.following import SECONDS_BETWEEN_READINGS
from tests.support.backend import key_of, until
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
    await club.world.play(playing(loser.session) + playing(winner.session), 4)
    await playing(loser.session)[0].resign()
    await hears(winner, "among the watchers: Try the corner")
    await hears(idle, f"Competition news: {winner.session.player.name} beat")
    await readers[0].type("finish", "yes")
    await hears(idle, f"The podium: 1st: {winner.session.player.name}, 2 points")


async def test_a_start_is_asked_about_and_said_back_before_anything_is_made(club):
    ada = await club.connect(Reader, "ada")
    assert "At what time" in await ada.type("organise arena fri")
    assert "Which time zone" in await ada.type("12:30")
    assert "not a time zone" in await ada.type("Narnia")
    assert "Friday 15 January 2027 at 12:30 CET (Europe/Berlin)" in await ada.type("berlin")
    assert "no competition yet" in await ada.type("no", "competitions")
    assert "for you is 13:30 CET" in await ada.type("organise arena 12:30 Europe/London")
    asked = await ada.type("organise arena tomorrow 1:30")
    assert "2: Saturday 16 January 2027 at 13:30 CET" in asked
    assert "at Sat 16 Jan 13:30 CET" in await ada.type("2")

    bob = await club.connect(Reader, "bob")
    assert "Sat 16 Jan 12:30 UTC" in await bob.type("competitions")
    assert "Sat 16 Jan 21:30 JST" in await bob.type("set zone Asia/Tokyo", "competitions")
    assert "Others type" in await bob.type("organise arena at 2027-01-20 12:30 UTC")


async def test_a_programs_times_are_in_utc_whatever_its_zone(club):
    bot = await club.connect(Bot, "ada")
    await bot.session.account.set_time_zone("Asia/Tokyo")
    terms = {"format": "arena", "name": "Cup", "game": "salvo"}
    made = await bot.ask("organise", starts_at="9:30", **terms)
    assert made["starts_at"] == "2027-01-15T09:30:00Z"
    refusal = await bot.ask("organise", starts_at="2027-03-14 02:30 America/New_York", **terms)
    assert "there is no 02:30" in refusal["message"]


async def test_a_clients_zone_is_taken_until_the_account_has_one(world):
    zones = []
    for given in ("../etc/passwd", "Asia/Tokyo", "Europe/Berlin"):
        visitor = Visitor(FrontEnd.SCREEN, "127.0.0.1", key_of("ada"), "ada", time_zone=given)
        zones.append((await world.backend.enter(visitor)).player.preferences.time_zone)
    assert zones == ["", "Asia/Tokyo", "Asia/Tokyo"]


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
