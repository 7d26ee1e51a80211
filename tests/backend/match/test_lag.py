"""Measured lag is given back to the clock, within a bound."""

import asyncio

import pytest

from sshgame.games import Outcome, Reason


async def over_a_link(world, ada, bob, round_trip, clock="1+0"):
    """Return Ada's handle and both handles, once each has fired. She is to move."""

    async def ping():
        world.clock.elapsed += round_trip[0]

    ada.lag.ping = ping
    handles = await world.pair(ada, bob, clock=clock)
    own = ada.handles[handles[0].id]
    await world.play(handles, 4 + own.seat)
    return own, handles


async def spent_on_a_move(world, own, handles, seconds):
    before = own.time_left()[own.seat]
    await world.wait(seconds)
    await world.play(handles, 2)
    return before - own.time_left()[own.seat]


@pytest.mark.parametrize(
    ("round_trip", "taken", "charged"),
    [(0.6, 0.65, 0.05), (0.6, 10, 9.4), (0.6, 0.1, 0), (3, 10, 9), (0, 2, 2)],
)
async def test_a_move_is_charged_its_time_less_the_lag(world, ada, bob, round_trip, taken, charged):
    own, handles = await over_a_link(world, ada, bob, [round_trip])
    spent = await spent_on_a_move(world, own, handles, taken)
    assert spent == pytest.approx(charged, abs=1e-5)


async def test_one_slow_answer_does_not_count_and_a_link_that_stays_slow_does(world, ada, bob):
    round_trip = [0.1]
    own, handles = await over_a_link(world, ada, bob, round_trip)
    round_trip[0] = 0.9
    await spent_on_a_move(world, own, handles, 6)
    assert ada.lag.seconds == pytest.approx(0.1)
    for _ in range(2):
        await spent_on_a_move(world, own, handles, 6)
    assert ada.lag.seconds == pytest.approx(0.9)


async def test_a_client_that_never_answers_gains_nothing_and_is_asked_once(world, ada):
    asked = []

    async def ping():
        asked.append(True)
        await asyncio.Event().wait()

    ada.lag.ping = ping
    for _ in range(3):
        await ada.lobby.play_computer(world.backend.match_config("salvo"), "cadet")
        world.clock.elapsed += 5
    assert (len(asked), ada.lag.seconds) == (1, 0)
    ada.end("Gone.")
    await world.settle()


@pytest.mark.parametrize(("late", "flagged"), [(0.5, False), (0.7, True)])
async def test_the_flag_waits_for_a_move_that_may_be_on_its_way(world, ada, bob, late, flagged):
    own, handles = await over_a_link(world, ada, bob, [0.6])
    await world.wait(own.time_left()[own.seat] + late)
    await world.play(handles, 1)
    assert own.view.game.outcome == (Outcome(1 - own.seat, Reason.TIME) if flagged else None)


async def test_the_log_gives_the_same_clocks_and_one_without_lag_the_old_ones(world, ada, bob):
    own, handles = await over_a_link(world, ada, bob, [0.6])
    await spent_on_a_move(world, own, handles, 10)
    await handles[0].resign()
    clocks = own.time_left()

    async def from_the_log():
        for session in tuple(world.backend.sessions.values()):
            session.end("Gone.")
        await world.settle()
        assert own.id not in world.backend.matches
        return (await (await world.enter()).lobby.watch(own.id)).time_left()

    assert await from_the_log() == clocks
    await world.backend.write(lambda tx: tx.run("UPDATE actions SET lag_seconds = 0"))
    assert (await from_the_log())[own.seat] == pytest.approx(50)


async def test_the_allowance_for_lag_outlasts_an_order(world, ada, bob):
    own, handles = await over_a_link(world, ada, bob, [0.6])
    tried = set(map(str, own.view.game.tried_by(own.seat)))
    await own.set_orders([min({"J9", "J10"} - tried)])
    await world.play(handles, 1)
    await world.wait(own.time_left()[own.seat] + 0.3)
    assert own.view.your_move
