"""A clock stands after a restart until its player is back, or their grace is over."""

import pytest

from sshgame.games import Outcome, Phase, Reason

GRACE = 60


async def restart(world):
    await world.stop()
    await world.start()


async def come_back(world, session):
    again = await world.enter(session.player.name)
    return await again.lobby.resume(again.live_match.id)


async def test_the_clock_stands_until_its_player_is_back(world, handles, seated):
    await world.wait(10)
    await restart(world)
    waiting = await come_back(world, seated[1])
    await world.wait(45)
    assert waiting.time_left() == (293, 303)
    mover = await come_back(world, seated[0])
    await world.wait(5)
    assert waiting.time_left() == (288, 303)
    await world.play([mover, waiting], 1)
    assert (waiting.time_left(), waiting.view.seq) == ((291, 303), 5)
    # The log alone no longer gives the clocks, so read the match afresh.
    await restart(world)
    assert (await come_back(world, seated[0])).time_left() == (291, 303)


async def test_after_the_grace_it_runs_and_the_flag_falls(world, handles, seated):
    await world.wait(300)
    await restart(world)
    waiting = await come_back(world, seated[1])
    await world.wait(GRACE + 2)
    assert (waiting.time_left(), waiting.view.game.outcome) == ((1, 303), None)
    await world.wait(1)
    assert waiting.view.game.outcome == Outcome(1, Reason.TIME)


async def test_a_move_made_meanwhile_does_not_start_the_absent_players_clock(
    world, handles, seated
):
    await restart(world)
    mover = await come_back(world, seated[0])
    await world.wait(20)
    await world.play([mover], 1)
    await world.wait(GRACE)
    assert mover.time_left() == (286, 283)


async def test_a_crash_is_a_pause_too(world, handles, seated):
    await world.crash()
    await world.start()
    # On PostgreSQL the old server is only now taken for dead, a second after its last beat.
    await world.wait(11)
    await world.wait(30)
    mover = await come_back(world, seated[0])
    assert mover.time_left() == (302 if world.backend.store.shared else 303, 303)


@pytest.mark.parametrize(("moves", "allowed", "phase"), [(0, 120, "setup"), (2, 90, "play")])
async def test_the_limits_on_the_opening_stand_too(world, ada, bob, moves, allowed, phase):
    await world.play(await world.pair(ada, bob), moves)
    await world.wait(allowed - 1)
    await restart(world)
    await world.wait(GRACE - 1)
    handle = await come_back(world, ada)
    await come_back(world, bob)
    assert (handle.view.game.phase, handle.opening_left()) == (Phase(phase), 1)


async def test_leaving_by_oneself_stops_no_clock_even_with_a_restart(world, handles, seated):
    seated[0].end("Gone.")
    await world.wait(5)
    await restart(world)
    await world.wait(5)
    assert (await come_back(world, seated[1])).time_left() == (293, 303)
