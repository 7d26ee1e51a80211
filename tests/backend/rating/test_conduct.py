import pytest

from sshgame.backend.core.errors import RefusalCode
from sshgame.backend.rating.conduct import ConductRow, conduct_of, note_conduct
from tests.support.rated import room_match
from tests.support.refusals import refused


async def marks(world, *sessions):
    """Each player's latest matches, with an x for one that they spoilt."""
    await world.settle()
    ids = [session.player.id for session in sessions]
    return await world.backend.read(lambda tx: [conduct_of(tx, i).latest for i in ids])


async def spoil(world, spoiler, other, count):
    for number in range(count):
        handle = spoiler.handles[(await world.pair(spoiler, other))[0].id]
        await (handle.resign() if number % 2 else handle.abort())


async def test_whoever_keeps_aborting_waits_and_longer_the_next_time(world, ada, bob):
    config = world.backend.match_config("battleship")
    for minutes in (10, 20):
        await spoil(world, ada, bob, 4)
        with refused(RefusalCode.LIMIT, f"No quick match for {minutes} min"):
            await ada.lobby.seek(config)
        await world.wait(minutes * 60 - 1)
        waiting = await bob.lobby.seek(config)
        with refused(RefusalCode.LIMIT, "for 1 min"):
            await ada.lobby.accept(waiting.id)
        await (await room_match(world, bob, ada, rated=False))[1].abort()
        await world.wait(1)
    assert await marks(world, ada, bob) == ["", "........"]
    assert await world.pair(ada, bob)


@pytest.mark.parametrize(
    ("earlier", "waits"),
    [("xx", False), ("." * 24 + "x" * 4, False), ("." * 24 + "x" * 5, True), ("x.x.x....", True)],
)
async def test_the_rule_for_a_wait(world, earlier, waits):
    def spoil_one_more(tx):
        tx.save("conduct", ConductRow(1, earlier), "player_id")
        return note_conduct(tx, 1, 0, spoilt=True)

    assert bool(await world.backend.write(spoil_one_more)) == waits


async def test_the_one_who_left_is_blamed_and_not_the_one_who_gave_up(world, ada, bob):
    for moves in (0, 4):
        handles = await world.pair(ada, bob)
        await world.play(handles, moves)
        bob.handles[handles[0].id].leave()
        await world.wait(61)
        await ada.handles[handles[0].id].claim()
    handles = await world.pair(ada, bob)
    bob.handles[handles[0].id].leave()
    await world.settle()
    await ada.handles[handles[0].id].abort()
    assert await marks(world, ada, bob) == ["...", "xx."]


async def test_sitting_out_the_clock_counts(world, handles, seated):
    await world.wait(400)
    assert await marks(world, *seated) == ["x", "."]


async def test_running_short_of_time_does_not(world, handles, seated):
    await world.wait(280)
    await world.play(handles, 2)
    await world.wait(40)
    assert handles[0].view.game.outcome.reason == "time"
    assert await marks(world, *seated) == [".", "."]


@pytest.mark.parametrize("how", ["stop", "crash"])
async def test_a_restart_is_nobodys_fault(world, handles, ada, bob, how):
    await getattr(world, how)()
    await world.start()
    for _ in range(3):
        await world.wait(200)
    assert await (await world.enter("ada")).history.finished_matches()
    assert await marks(world, ada, bob) == ["", ""]
