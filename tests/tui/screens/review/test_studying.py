import asyncio
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from sshgame.ai import ThinkingFailed
from sshgame.backend.history.replay import Replay
from sshgame.durations import short_duration
from sshgame.games import GAMES
from sshgame.tui.connection import show
from sshgame.tui.games.base import Study
from sshgame.tui.screens.review import ReplayScreen, ReviewScreen
from tests.support.tui.client import SIZES, Client
from tests.support.tui.history import finish_match, rivals
from tests.support.tui.pilot import piloted

WHEEL_UP, WHEEL_DOWN = "\x1b[<64;20;8M", "\x1b[<65;20;8M"


async def adas_review(session, match_id):
    replay = await session.history.replay(match_id)
    seat = [player.name for player in replay.players].index("Ada")
    return await session.history.review(replay, seat)


def words_on(client):
    """The screen's words, and then again those in the frames at its left, with no board between."""
    framed = [line.split("│")[1] for line in client.lines if line.lstrip().startswith("│")]
    return " ".join(" ".join([client.text, *framed]).split())


async def test_the_replay_shows_the_real_review_turn_by_turn(screens):
    match_id = await finish_match(screens.world, *await rivals(screens.world), moves=12)
    ada = await screens.connect("Ada")
    review = await adas_review(ada.session, match_id)
    await screens.press(ada, "r", "v")
    await ada.sees(review.summary()[0])
    await screens.press(ada, "enter", *["right"] * (review.seat + 3))
    turn = review.turns[1]
    await ada.sees(review.describe(turn))
    left, top = ada.find("A  B  C")
    (shot,) = turn.shots
    assert ada.lines[top + 1 + shot.row][left + 3 * shot.column - 1] == "["
    await screens.press(ada, "end")
    await ada.sees("You won: Grace resigned.")


@pytest.mark.parametrize("game", GAMES)
async def test_a_large_review_shows_every_finding_and_figure(screens, game):
    match_id = await finish_match(screens.world, *await rivals(screens.world), game, 8)
    ada = await screens.connect("Ada", Client((200, 50)))
    review = await adas_review(ada.session, match_id)
    replay = await ada.session.history.replay(match_id)
    await screens.press(ada, "r", "v")
    grade = "too short to earn a grade" if review.too_short else f"Skill {review.skill} of 100"
    for sentence in (grade, *review.findings()):
        assert sentence in words_on(ada)
    end = replay.positions(0)[-1]
    ours, theirs = (GAMES[game].figures(end, seat) for seat in (review.seat, 1 - review.seat))
    for our, their in zip(ours, theirs, strict=True):
        assert f"{our.label} {our.text} {their.text}" in words_on(ada)
    assert f"It took {short_duration(replay.seconds_played)}" in words_on(ada)
    await screens.press(ada, "s")
    assert 'Here "you" are Grace.' in ada.text
    for our, their in zip(ours, theirs, strict=True):
        assert f"{our.label} {their.text} {our.text}" in words_on(ada)


async def test_the_longest_names_are_whole_in_a_wide_review(screens):
    names = ("Wilhelmina Moore", "Maximilian Wendt")
    await finish_match(screens.world, *[await screens.world.enter(name) for name in names])
    drake = await screens.connect("Drake", Client((120, 36)))
    await screens.press(drake, "r", "w", "v")
    header = drake.lines[drake.find("Shots")[1] - 1]
    assert all(name in header for name in names)


async def test_a_small_review_opens_on_its_chart_and_scrolls_to_an_answer(screens):
    match_id = await finish_match(screens.world, *await rivals(screens.world), moves=20)
    ada = await screens.connect("Ada", Client((40, 20)))
    review = await adas_review(ada.session, match_id)
    await screens.press(ada, "r", "v")
    assert "█ You" in ada.text and "Accuracy" in ada.text
    await screens.press(ada, "a")
    await ada.sees("Better w")
    assert review.decisions[0].why in " ".join(line[:-1].strip() for line in ada.lines)


async def test_a_replay_opens_with_both_fleets(screens):
    await finish_match(screens.world, *await rivals(screens.world))
    drake = await screens.connect("Drake")
    await screens.press(drake, "r")
    await drake.sees("No finished matches yet")
    await screens.press(drake, "w", "enter")
    top = drake.find("Ada's fleet")[1] + 2
    squares = "".join(drake.lines[top : top + 10])
    assert [squares.count(letter) for letter in "BCSD"] == [10, 8, 6, 4]
    assert "Ada's fleet" in drake.text


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("moves", [0, 1, 7])
async def test_every_step_can_be_shown_from_both_sides(screens, game, moves):
    await finish_match(screens.world, *await rivals(screens.world), game, moves)
    for size in SIZES[:2]:
        ada = await screens.connect("Ada", Client(size))
        await screens.press(ada, "r", "v", "s", "enter")
        await screens.press(ada, "n", "tab", "home", *"l" * moves, "s", "tab", *"h" * moves, "end")
        await ada.sees("resigned")


@pytest.mark.parametrize("game", GAMES)
async def test_a_match_that_ended_before_it_was_set_up_has_a_replay_and_a_review(screens, game):
    handles = await screens.world.pair(*await rivals(screens.world), game)
    await handles[0].abort()
    # An aborted match opens only by its id, so the review is of one that was resigned.
    await (await screens.world.pair(*await rivals(screens.world), game))[0].resign()
    ada = await screens.connect("Ada")
    await screens.press(ada, "r", "i", handles[0].id, "enter", "right")
    assert "Replay " in ada.lines[0]
    await ada.sees("No result")
    await screens.press(ada, "escape", "v")
    await ada.sees("The match ended before your first move")


async def test_a_match_in_play_is_refused(screens):
    handles = await screens.world.pair(*await rivals(screens.world))
    await screens.world.play(handles, 4)
    drake = await screens.connect("Drake")
    await screens.press(drake, "r", "i", handles[0].id.upper(), "enter")
    await drake.sees("still in play")
    assert handles[0].id.upper() in drake.text


async def test_a_failed_review_leaves_the_replay_and_is_tried_again(screens):
    async def fail(*_):
        raise ThinkingFailed

    pool = screens.world.backend.context.pool
    pool.review = fail
    await finish_match(screens.world, *await rivals(screens.world))
    ada = await screens.connect("Ada")
    await screens.press(ada, "r", "v")
    await ada.sees("could not be made")
    await screens.press(ada, "enter", "end")
    await ada.sees("Your fleet")
    del pool.review
    await screens.press(ada, "escape")
    await ada.sees("too short to earn a grade")


async def test_a_slow_review_is_made_once_and_reaches_the_replay_opened_meanwhile(screens):
    pool, go, seats = screens.world.backend.context.pool, asyncio.Event(), []
    real = pool.review

    async def slow(game, options, moves, seat, owner):
        seats.append(seat)
        await go.wait()
        return await real(game, options, moves, seat, owner)

    pool.review = slow
    await finish_match(screens.world, *await rivals(screens.world))
    ada = await screens.connect("Ada")
    await screens.press(ada, "r")
    for key, shown in (("v", "Accuracy"), ("\r", "Your fleet")):
        ada.send(key)
        await ada.until(lambda shown=shown: shown in ada.text)
        assert "Studying the match" in ada.text
    go.set()
    await ada.sees("likely")
    await screens.press(ada, "escape")
    assert "too short to earn a grade" in ada.text
    assert len(seats) == 1


async def test_a_match_is_played_through_by_the_backend_and_opens_once(screens, monkeypatch):
    played_through, positions = [], Replay.positions

    def watched(replay, seat):
        played_through.append(replay.checkpoints is not None)
        return positions(replay, seat)

    await finish_match(screens.world, *await rivals(screens.world))
    monkeypatch.setattr(Replay, "positions", watched)
    ada = await screens.connect("Ada")
    await screens.press(ada, "r", "vvv")
    assert played_through and all(played_through)
    await screens.press(ada, "escape")
    assert "Everyone's" in ada.text


async def test_n_goes_to_a_turning_attack(screens):
    match_id = await finish_match(screens.world, *await rivals(screens.world), "flagship", 70)
    ada = await screens.connect("Ada", Client((140, 40)))
    first, *_ = (await adas_review(ada.session, match_id)).turning_attacks
    await screens.press(ada, "r", "enter", "n")
    await ada.sees(first.describe())
    assert f" {first.turn}/70" in ada.text


@pytest.mark.parametrize(("game", "moves"), [("battleship", 30), ("salvo", 6)])
async def test_n_goes_round_the_costliest_shots(screens, game, moves):
    match_id = await finish_match(screens.world, *await rivals(screens.world), game, moves)
    ada = await screens.connect("Ada", Client((140, 40)))
    moments = (await adas_review(ada.session, match_id)).key_moments()
    await screens.press(ada, "r", "enter")
    for moment in [*moments, moments[0]]:
        await screens.press(ada, "n")
        assert moment.sentence in words_on(ada)


async def test_tab_shows_each_board_on_a_narrow_screen(screens):
    await finish_match(screens.world, *await rivals(screens.world))
    ada = await screens.connect("Ada", Client((40, 20)))
    await screens.press(ada, "r", "enter")
    titles = ("Your fleet", "Where ships could be", "Grace's fleet")
    for title in titles:
        await screens.press(ada, "tab")
        assert [each for each in titles if each in ada.text] == [title]
    await screens.press(ada, "right")
    await ada.resize(80, 24)
    assert all(title in ada.text for title in titles)
    assert " 1/2" in ada.text
    assert "tab" not in ada.lines[-1]


async def test_the_wheel_and_the_timeline_move_through_a_replay(screens):
    await finish_match(screens.world, *await rivals(screens.world), moves=4)
    ada = await screens.connect("Ada")
    await screens.press(ada, "r", "enter", WHEEL_DOWN, WHEEL_DOWN, WHEEL_UP)
    x, y = ada.find(" 1/4")
    await ada.click(x - 1, y)
    assert " 4/4" in ada.text


async def test_a_replay_says_whose_move_it_is(screens):
    match_id = await finish_match(screens.world, *await rivals(screens.world))
    ada = await screens.connect("Ada")
    names = (
        ["You", "Grace"]
        if (await adas_review(ada.session, match_id)).seat == 0
        else ["Grace", "You"]
    )
    await screens.press(ada, "r", "enter")
    for name in names:
        assert f" {name} to move " in ada.text
        await screens.press(ada, "right")
    assert "The end" in ada.text


async def test_the_keys_of_a_replay(screens):
    ada, grace = await rivals(screens.world)
    await finish_match(screens.world, ada, grace, moves=14)
    async with piloted(ada) as pilot:
        for key, screen in (("r", None), ("v", ReviewScreen), ("enter", ReplayScreen)):
            await pilot.press(key)
            await pilot.app.channel.settle()
            assert screen is None or isinstance(pilot.app.screen, screen)
        steps = {"left": 0, "down": 10, "space": 11, "pagedown": 14, "up": 4, "home": 0, "end": 14}
        for key, step in steps.items():
            await pilot.press(key)
            assert pilot.app.screen.step == step


async def test_a_replay_needs_no_session_and_its_names_stay_text(screens):
    ada, grace = await rivals(screens.world)
    replay = await ada.history.replay(await finish_match(screens.world, ada, grace))
    names = ("[bold", "[/][@click=app.quit]x")
    players = tuple(
        replace(each, name=name) for each, name in zip(replay.players, names, strict=True)
    )
    replay = replace(replay, players=players, seconds_played=None)
    study = Study(replay, partial(ada.history.review, replay), seat=0, own_seat=None)
    client = Client((200, 50))
    client.task = asyncio.create_task(show(client, partial(ReviewScreen, study)))
    await client.sees('Here "you" are [bold.')
    assert all(name in client.lines[client.find("Shots")[1] - 1] for name in names)
    assert "It took" not in client.text
    await client.press("enter", "end")
    assert all(f"{name}'s fleet" in client.text for name in names)
    await client.press("?")
    assert "Ten moves back or on" in client.text
    await client.press("q", "q")
    client.send("q")
    assert await client.task


@pytest.mark.parametrize("game", GAMES)
async def test_any_keys_at_any_size_leave_the_screens_working(screens, game):
    random = Random(game)
    keys = [*"snhljk?", "enter", "tab", "home", "end", "up", "down", "left", "right"]
    await finish_match(screens.world, *await rivals(screens.world), game, 8)
    ada = await screens.connect("Ada")
    await screens.press(ada, "r", "v")
    for _ in range(6):
        await ada.resize(random.randint(40, 220), random.randint(20, 60))
        await screens.press(ada, *random.choices(keys, k=6))
        assert ada.lines[0].split()[0] in ("Review", "Replay", "Help")
        assert " back" in ada.lines[-1]
