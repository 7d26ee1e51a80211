"""Talking in a competition, sitting out, and giving its time, on the full screen."""

from sshgame.backend.competition.competitions import Competitions
from sshgame.tui.screens.competitions import page
from tests.support.competitions import begin, organise, playing
from tests.support.tui.client import Client


async def test_whoever_sits_out_watches_and_is_read_afterwards(screens, monkeypatch):
    monkeypatch.setattr(page, "STANDINGS_SHOWN_SECONDS", 0)
    organiser = await screens.world.enter("Olga")
    code = await organise(organiser)
    clients = [await screens.connect(name, competition=code) for name in ("Ada", "Bob", "Cy")]
    for client in clients:
        await client.sees("Press t to talk")
        await screens.press(client, "enter")
    await screens.press(clients[0], "t", "quiet please", "enter", "escape")
    await screens.world.wait(1)
    await clients[1].sees("Ada: quiet please")
    await organiser.use(Competitions).start(code)
    await screens.world.wait(2)
    (idle,) = (each for each in clients if not playing(each.session))
    loser, winner = (each for each in clients if each is not idle)
    await idle.sees("You sit out")
    await screens.press(idle, "t", "too bold", "enter")
    await idle.sees("too bold")
    assert "too bold" not in loser.text + winner.text
    await screens.press(idle, "escape")
    await idle.sees("Standings")
    await playing(loser.session)[0].resign()
    await screens.world.wait(1)
    await winner.sees("too bold")
    await winner.sees("q Standings")
    await idle.sees(f"{winner.session.player.name} beat")


async def test_the_form_asks_for_a_zone_and_says_the_start_back(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "v", "o", "down", "tomorrow 9am", "enter")
    await ada.sees("Which time zone")
    await screens.press(ada, "new york", "enter")
    await ada.sees("start on Saturday 16 January 2027")
    assert "at 09:00 EST (America/New_York)" in ada.text
    assert await ada.session.use(Competitions).listing() == []
    await screens.press(ada, "y")
    await ada.sees("at Sat 16 Jan 09:00 EST")


async def test_the_form_asks_about_an_hour_that_does_not_exist(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "v", "o", "down", "2027-03-14 2:30am", "enter", "new york", "enter")
    await ada.sees("The clocks go forward")
    assert "1: Sunday 14 March" in ada.text and "2: Sunday 14 March" in ada.text
    await screens.press(ada, "2")
    await ada.sees("at Sun 14 Mar 03:30 EDT")


async def test_a_paused_player_who_is_shown_a_match_is_told_of_the_pause(screens, monkeypatch):
    monkeypatch.setattr(page, "STANDINGS_SHOWN_SECONDS", 0)
    organiser = await screens.world.enter("Olga")
    code = await organise(organiser)
    ada = await screens.connect("Ada", competition=code)
    for session in (ada.session, organiser, await screens.world.enter("Bob")):
        await session.use(Competitions).enter(code)
    await organiser.use(Competitions).start(code)
    await ada.session.use(Competitions).withdraw(code)
    await screens.world.wait(2)
    await ada.sees("Watching")
    await ada.sees("You are paused")


async def test_an_onlooker_sees_the_start_and_each_match_come_and_go(screens):
    players = [await screens.world.enter(name) for name in ("Olga", "Bob", "Cy", "Di")]
    code = await organise(players[0])
    for session in players:
        await session.use(Competitions).enter(code)
    ada = await screens.connect("Ada", competition=code)
    await players[0].use(Competitions).start(code)
    await ada.until(lambda: "In play" in ada.text and ada.text.count(" v ") == 2)
    await playing(players[0])[0].resign()
    await ada.until(lambda: ada.text.count(" v ") == 1)


async def test_the_windows_title_drops_the_start_once_a_match_is_shown(screens):
    ada = await screens.connect("Ada")
    await begin(screens.world, [ada.session, await screens.world.enter("Bob")])
    await screens.world.wait(2)
    await ada.sees("Cup ends in")
    await screens.press(ada, "tab")
    assert ada.listener.output.window.title == ""


async def test_a_link_to_one_of_its_finished_matches_offers_the_replay(screens):
    players = [await screens.world.enter(name) for name in ("Olga", "Bob")]
    await begin(screens.world, players)
    await screens.world.wait(2)
    handles = [playing(session)[0] for session in players]
    await screens.world.play(handles, 4)
    await handles[0].resign()
    stranger = await screens.connect(watch=handles[0].id)
    await stranger.sees("p Replay")
    await screens.press(stranger, "p")
    await stranger.sees("0/2")


async def test_a_phone_has_room_for_several_lines_of_talk(screens):
    olga = await screens.world.enter("Olga")
    code = await organise(olga)
    ada = await screens.connect("Ada", Client((48, 34)), competition=code)
    await screens.press(ada, "t", "one", "enter", "two", "enter", "three", "enter", "escape")
    await ada.sees("Ada: three")
    assert "Ada: one" in ada.text
