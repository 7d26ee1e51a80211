"""Organising, entering and following arenas and leagues on the full screen."""

from itertools import takewhile

import pytest

from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.following import FollowedCompetitions
from sshgame.tui.screens.match import competition
from tests.support.competitions import begin, organise, playing
from tests.support.tui.client import Client


async def at_the_list(screens, name, size=(80, 24)):
    client = await screens.connect(name, Client(size))
    await screens.press(client, "v")
    await client.sees("o organise")
    return client


async def accepts_keys(client):
    await client.until(lambda: not client.listener.guarding_input)


def line_with(client, text):
    return " ".join(next(line for line in client.lines if text in line).split())


async def test_the_form_keeps_what_was_typed_through_a_refusal(screens):
    ada = await at_the_list(screens, "Ada", (40, 20))
    await screens.press(ada, "o", "[b]Jack's hill", "down", "soon", "enter")
    assert "Write it like now" in ada.text
    assert "12:30." in ada.text
    await screens.press(ada, *["backspace"] * 4, "10 min", "down", "right", "end", "right", "enter")
    await ada.sees("Starts in 10 min")
    (made,) = await ada.session.use(Competitions).listing()
    assert (made.name, made.format, made.bots) == ("[b]Jack's hill", "league", True)
    assert "[b]Jack's hill" in ada.lines[0]
    assert made.code in "".join(ada.lines[1:])
    await screens.press(ada, "escape")
    await ada.sees("starts in 10 min")


async def test_an_arena_takes_its_players_to_a_match_and_back_and_ends_with_a_podium(
    screens, monkeypatch
):
    monkeypatch.setattr(competition, "RESULT_SHOWN_SECONDS", 0)
    ada, grace = await at_the_list(screens, "Ada"), await screens.connect("Grace")
    await screens.press(ada, "o", "enter")
    await ada.sees("Nobody has entered")
    (made,) = await ada.session.use(Competitions).listing()
    await screens.press(grace, "e", f" {made.code.lower()}", "enter")
    await grace.sees("Ada's arena")
    await screens.press(grace, "enter", "escape")
    await screens.press(ada, "enter", "s")
    await screens.world.wait(1)
    for client in (ada, grace):
        await client.sees("Place your fleet")
    await screens.world.play(playing(ada.session) + playing(grace.session), 4)
    await playing(grace.session)[0].resign()
    await screens.world.wait(1)
    for client in (ada, grace):
        await client.sees("1-0-0")
    assert "You are 1st, with 2 points" in ada.text
    await accepts_keys(grace)
    await screens.press(grace, "p")
    await grace.sees("You are paused")
    await accepts_keys(ada)
    await screens.press(ada, "escape")
    assert "Arenas and leagues" in ada.lines[0]
    await screens.world.wait(made.minutes * 60)
    await grace.sees("★ 1st ★")
    assert grace.session.notices.unseen
    await screens.press(grace, "up", "i")
    await grace.until(lambda: not grace.session.notices.unseen)
    await grace.sees("1st of 2 in Ada's arena")


async def test_a_reading_from_before_the_players_own_change_does_not_undo_it(screens):
    ada = await at_the_list(screens, "Ada")
    code = await organise(ada.session)
    bob = await screens.connect("Bob", competition=code)
    await bob.sees("You have not entered")
    competitions = bob.session.use(Competitions)
    before = await competitions.find(code)
    await screens.world.wait(1)
    await screens.press(bob, "enter")
    await bob.sees("You are in")
    told = []
    followed = screens.world.backend.context.shared(FollowedCompetitions).follow(
        before, lambda: told.append(True)
    )
    followed.value = before
    followed._listeners.notify()
    await bob.until(lambda: told)
    await bob.settle()
    assert "You are in" in bob.text


async def test_an_onlooker_watches_a_private_leagues_match_and_reads_its_cross_table(screens):
    world = screens.world
    entrants = [await world.enter(name) for name in ("Ann", "Bob", "Cy")]
    code = await begin(world, entrants, "league", clock="3d", public=False)
    eve = await screens.connect("Eve", Client((40, 20)), competition=code)
    await eve.sees("late to enter")
    await screens.press(eve, "tab", "enter")
    await eve.sees("Watching")
    await screens.press(eve, "escape")
    await eve.sees("Standings")
    await entrants[0].use(Competitions).withdraw(code)
    await world.wait(2)
    await eve.sees("withdrawn")
    await world.wait(2)
    await screens.press(eve, "right")
    await eve.sees("-  -")
    assert line_with(eve, "3  Ann") == "3 Ann - - ╲ 0"
    assert "Bob ╲ * - 0" in line_with(eve, "1  Bob")


async def test_only_the_organiser_removes_and_cancels_and_is_asked_first(screens):
    ada = await at_the_list(screens, "Ada")
    code = await organise(ada.session)
    bob = await screens.connect("Bob", competition=code)
    await bob.sees("You have not entered")
    await screens.press(bob, "enter", "x", "r", "s")
    assert "You are in" in bob.text
    await screens.world.wait(2)
    await ada.sees("1  open")
    await screens.press(ada, "enter", "r")
    assert "Remove Bob" in ada.text
    await screens.press(ada, "down", "enter")
    await screens.world.wait(2)
    await bob.sees("You were removed")
    await screens.press(ada, "x", "enter")
    assert "cancelled" not in ada.text
    await screens.press(ada, "x", "down", "enter")
    await screens.world.wait(2)
    await bob.sees("Cancelled at")


@pytest.mark.parametrize(
    ("start", "entrants", "warning"), [("", 1, "nobody to pair"), ("2 hours", 2, "expect it later")]
)
async def test_one_key_does_not_start_an_arena_too_soon(screens, start, entrants, warning):
    ada = await at_the_list(screens, "Ada")
    await screens.press(ada, "o", "down", start, "enter")
    (made,) = await ada.session.use(Competitions).listing()
    for name in ("Bob", "Cy")[:entrants]:
        await (await screens.world.enter(name)).use(Competitions).enter(made.code)
    await screens.world.wait(2)
    await screens.press(ada, "s")
    assert warning in " ".join(ada.text.replace("│", " ").split())
    await screens.press(ada, "enter")
    assert (await ada.session.use(Competitions).find(made.code)).summary.state == "open"


async def test_a_player_pauses_from_the_result_and_is_not_paired_again(screens):
    ada, grace = await screens.connect("Ada"), await screens.world.enter("Grace")
    await begin(screens.world, [grace, ada.session])
    await screens.world.wait(1)
    await ada.sees("Cup ends in 45 min")
    await playing(grace)[0].resign()
    await ada.sees("p Pause")
    await screens.press(ada, "p")
    await ada.sees("You are paused")
    await screens.world.wait(20)
    assert not playing(grace)


async def test_the_organiser_adds_time_and_then_finishes_with_a_winner(screens):
    world = screens.world
    ada = await at_the_list(screens, "Ada")
    code = await organise(ada.session, start="now")
    bob, cy = await world.enter("Bob"), await world.enter("Cy")
    for session in (bob, cy):
        await session.use(Competitions).enter(code)
    await world.wait(1)
    await world.play(playing(bob) + playing(cy), 4)
    await playing(cy)[0].resign()
    await world.wait(2)
    await ada.sees("2  ends in")
    await screens.press(ada, "enter")
    await ada.sees("Ends in 45 min")
    await accepts_keys(ada)
    await screens.press(ada, "+", "soon", "enter")
    await ada.sees("such as 10 min")
    await screens.press(ada, *["backspace"] * 4, "15m", "enter")
    await ada.sees("Ends in 60 min")
    await screens.press(ada, "f")
    await screens.press(ada, "down", "enter")
    await ada.sees("★ 1st ★")
    assert [str(each) for each in (await bob.history.profile()).trophies] == ["1st of 2 in Cup"]


async def test_a_leagues_clocks_are_listed_clear_of_the_form(screens):
    ada = await at_the_list(screens, "Ada")
    await screens.press(ada, "o", "down", "down", "right", "down", "down", "down", "space")
    left, top = ada.find("╭─ Clock")
    right = ada.lines[top].index("╮", left)
    rows = [line[left : right + 1] for line in ada.lines[top + 1 :]]
    rows = takewhile(lambda row: row.startswith("│"), rows)
    shown = [row.strip("│▸ ").removesuffix("now").strip() for row in rows if row.strip("│ ")]
    assert shown == [each.label for each in screens.world.backend.time_controls if each.timed]
