import asyncio

import pytest

from sshgame.backend.core.errors import Refusal
from sshgame.durations import DAY
from sshgame.games import Outcome, Reason
from tests.support.refusals import refused

FLEET = "place A1-E1 A2-D2 A3-C3 A4-B4"


async def test_only_the_movers_clock_runs_and_a_move_earns_the_increment(world, handles):
    await world.wait(10)
    assert handles[0].time_left() == (293, 303)
    await world.play(handles, 1)
    await world.wait(4)
    assert handles[1].time_left() == (296, 299)


async def test_the_server_calls_the_flag(world, handles):
    await world.wait(302)
    assert handles[0].view.game.outcome is None
    await world.wait(1)
    assert handles[0].view.game.outcome == Outcome(1, Reason.TIME)
    assert handles[0].time_left() == (0, 303)


@pytest.mark.parametrize(("late", "outcome"), [(0.9, None), (1.1, Outcome(1, Reason.TIME))])
async def test_a_move_against_the_flag_has_one_result(world, handles, late, outcome):
    await world.wait(302)
    world.clock.elapsed += late
    move = str(handles[0].view.config.game.random_move(handles[0].view.game, world.random))
    moved, _ = await asyncio.gather(
        handles[0].move(move), world.backend.scheduler.tick(), return_exceptions=True
    )
    await world.settle()
    assert isinstance(moved, Refusal) == bool(outcome)
    assert (handles[1].view.game.outcome, handles[1].view.seq) == (outcome, 5)


async def test_in_salvo_each_clock_runs_until_its_player_has_fired(world, ada, bob):
    handles = await world.pair(ada, bob, "salvo", clock="1+0")
    await world.play(handles, 4)
    await world.wait(10)
    await world.play(handles, 1)
    await world.wait(20)
    assert handles[0].time_left() == (50, 30)
    await world.wait(30)
    assert handles[0].view.game.outcome == Outcome(0, Reason.TIME)


async def test_two_flags_at_once_draw(world, ada, bob):
    handles = await world.pair(ada, bob, "salvo", clock="1+0")
    await world.play(handles, 4)
    await world.wait(60)
    assert handles[0].view.game.outcome == Outcome(None, Reason.TIME)


async def test_when_setup_runs_out_the_fleet_on_screen_stands_or_a_random_one(world, ada, bob):
    handles = await world.pair(ada, bob)
    handles[0].save_notes(draft=FLEET)
    handles[1].save_notes(draft="place A1-E1 A1-D1 A3-C3 A4-B4")
    await world.wait(119)
    assert (handles[0].view.game.phase, handles[0].opening_left()) == ("setup", 1)
    await world.wait(1)
    assert handles[0].view.game.setups[0] == FLEET
    assert (handles[1].view.game.phase, handles[0].time_left()) == ("play", (300, 300))
    assert handles[0].view.can_abort


@pytest.mark.parametrize("clock", ["5+3", "none", "1+0"])
@pytest.mark.parametrize("moves", [2, 3])
async def test_a_first_move_that_never_comes_aborts(world, ada, bob, clock, moves):
    handles = await world.pair(ada, bob, clock=clock)
    await world.play(handles, moves)
    await world.wait(90)
    assert handles[0].view.game.outcome == Outcome(None, Reason.ABORTED)


async def test_nothing_hurries_a_player_against_the_computer_with_no_clock(world, ada):
    handle = await ada.lobby.play_computer(
        world.backend.match_config("salvo", clock="none"), "cadet"
    )
    await world.wait(DAY)
    assert (handle.view.game.phase, handle.time_left()) == ("setup", None)


async def test_a_slow_game_gives_its_days_for_every_move_and_cannot_be_claimed(world, ada, bob):
    handles = await world.pair(ada, bob, clock="3d")
    await world.play(handles, 4)
    await world.wait(2 * DAY)
    await world.play(handles, 1)
    assert handles[0].time_left() == (3 * DAY, 3 * DAY)
    handles[1].leave()
    await world.wait(2 * DAY)
    with refused("illegal", "slow game"):
        await handles[0].claim()
    await world.wait(DAY)
    assert handles[0].view.game.outcome == Outcome(0, Reason.TIME)


async def test_a_finished_match_says_how_long_it_took(world, ada, handles):
    await world.wait(75)
    assert handles[0].view.seconds_played is None
    await handles[0].resign()
    await world.wait(10)
    assert handles[1].view.seconds_played == 75
    assert (await ada.history.replay(handles[0].id)).seconds_played == 75
