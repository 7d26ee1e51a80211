import asyncio

import pytest

from sshgame.games import Outcome, Reason
from sshgame.play import Refusal
from sshgame.play.clocks import DAY
from tests.support.refusals import refused

FLEET = "place A1-E1 A2-D2 A3-C3 A4-B4"


async def test_only_the_movers_clock_runs_and_a_move_earns_the_increment(world, tables):
    await world.wait(10)
    assert tables[0].time_left() == (293, 303)
    await world.play(tables, 1)
    await world.wait(4)
    assert tables[1].time_left() == (296, 299)


async def test_the_server_calls_the_flag(world, tables):
    await world.wait(302)
    assert tables[0].view.game.outcome is None
    await world.wait(1)
    assert tables[0].view.game.outcome == Outcome(1, Reason.TIME)
    assert tables[0].time_left() == (0, 303)


@pytest.mark.parametrize(("late", "outcome"), [(0.9, None), (1.1, Outcome(1, Reason.TIME))])
async def test_a_move_against_the_flag_has_one_result(world, tables, late, outcome):
    await world.wait(302)
    world.clockwork.elapsed += late
    move = str(tables[0].view.terms.game.random_move(tables[0].view.game, world.random))
    moved, _ = await asyncio.gather(
        tables[0].move(move), world.hall.upkeep.tick(), return_exceptions=True
    )
    await world.settle()
    assert isinstance(moved, Refusal) == bool(outcome)
    assert (tables[1].view.game.outcome, tables[1].view.seq) == (outcome, 5)


async def test_in_salvo_each_clock_runs_until_its_player_has_fired(world, ada, bob):
    tables = await world.pair(ada, bob, "salvo", clock="1+0")
    await world.play(tables, 4)
    await world.wait(10)
    await world.play(tables, 1)
    await world.wait(20)
    assert tables[0].time_left() == (50, 30)
    await world.wait(30)
    assert tables[0].view.game.outcome == Outcome(0, Reason.TIME)


async def test_two_flags_at_once_draw(world, ada, bob):
    tables = await world.pair(ada, bob, "salvo", clock="1+0")
    await world.play(tables, 4)
    await world.wait(60)
    assert tables[0].view.game.outcome == Outcome(None, Reason.TIME)


async def test_when_setup_runs_out_the_fleet_on_screen_stands_or_a_random_one(world, ada, bob):
    tables = await world.pair(ada, bob)
    tables[0].save_notes(draft=FLEET)
    tables[1].save_notes(draft="place A1-E1 A1-D1 A3-C3 A4-B4")
    await world.wait(119)
    assert (tables[0].view.game.phase, tables[0].opening_left()) == ("setup", 1)
    await world.wait(1)
    assert tables[0].view.game.setups[0] == FLEET
    assert (tables[1].view.game.phase, tables[0].time_left()) == ("play", (300, 300))
    assert tables[0].view.can_abort


@pytest.mark.parametrize("clock", ["5+3", "none", "1+0"])
@pytest.mark.parametrize("moves", [2, 3])
async def test_a_first_move_that_never_comes_aborts(world, ada, bob, clock, moves):
    tables = await world.pair(ada, bob, clock=clock)
    await world.play(tables, moves)
    await world.wait(90)
    assert tables[0].view.game.outcome == Outcome(None, Reason.ABORTED)


async def test_nothing_hurries_a_player_against_the_computer_with_no_clock(world, ada):
    table = await ada.lobby.computer(world.hall.terms("salvo", clock="none"), "cadet")
    await world.wait(DAY)
    assert (table.view.game.phase, table.time_left()) == ("setup", None)


async def test_a_slow_game_gives_its_days_for_every_move_and_cannot_be_claimed(world, ada, bob):
    tables = await world.pair(ada, bob, clock="3d")
    await world.play(tables, 4)
    await world.wait(2 * DAY)
    await world.play(tables, 1)
    assert tables[0].time_left() == (3 * DAY, 3 * DAY)
    tables[1].leave()
    await world.wait(2 * DAY)
    with refused("illegal", "slow game"):
        await tables[0].claim()
    await world.wait(DAY)
    assert tables[0].view.game.outcome == Outcome(0, Reason.TIME)
