"""What reaches another player cannot be done and undone without end, or hold up their moves."""

import pytest

from sshgame.backend.match.queries import matches
from sshgame.backend.people.people import People
from tests.support.refusals import refused

CHALLENGES_PER_MINUTE, REPEATS_PER_MINUTE = 6, 20
FAR, ELSEWHERE = "192.0.2.7", "198.51.100.7"


async def test_one_player_may_be_challenged_only_so_often(world, ada):
    config = world.backend.match_config("salvo")
    eve, _ = [await world.enter(name, address=FAR) for name in ("eve", "twin")]
    for _ in range(CHALLENGES_PER_MINUTE):
        await eve.lobby.challenge("ada", config)
        await eve.lobby.cancel()
    with refused("limit", "too often"):
        await eve.lobby.challenge("ADA", config)
    with refused("limit", "too often"):
        for number in range(60):
            other = await world.enter(f"pest{number}", address=FAR)
            await other.lobby.challenge("ada", config)
            await other.lobby.cancel()
    await eve.lobby.challenge("twin", config)
    await (await world.enter("cy", address=ELSEWHERE)).lobby.challenge("ada", config)
    await world.wait(60 / CHALLENGES_PER_MINUTE + 1)
    await eve.lobby.challenge("ada", config)


async def test_what_is_refused_is_not_counted(world, ada):
    config = world.backend.match_config("salvo")
    for _ in range(CHALLENGES_PER_MINUTE + 1):
        with refused("not_found"):
            await ada.lobby.challenge("late", config)


async def mute_or_unmute(session, match_id, number):
    await session.handles[match_id].mute(number % 2 == 0)


async def block_and_unblock(session, match_id, _number):
    handle = session.handles[match_id]
    await handle.block()
    await session.use(People).unblock(handle.view.opponent.player_id)


async def leave_and_resume(session, match_id, _number):
    session.handles[match_id].leave()
    await session.backend.context.tasks.settle()
    await session.lobby.resume(match_id)


async def rename(session, _match_id, number):
    await session.account.rename(f"name{number}")


@pytest.mark.parametrize("act", [mute_or_unmute, block_and_unblock, leave_and_resume, rename])
async def test_doing_and_undoing_is_limited_and_keeps_nobody_from_moving(
    world, handles, seated, act
):
    match_id = handles[0].id
    for number in range(REPEATS_PER_MINUTE):
        await act(seated[0], match_id, number)
    with refused("limit", "too often"):
        await act(seated[0], match_id, REPEATS_PER_MINUTE)
    again = await world.backend.enter(seated[0].visitor)
    await world.play([await again.lobby.resume(match_id), handles[1]], 2)
    assert handles[1].view.seq == 6


async def test_a_new_name_is_written_to_no_match_that_its_player_is_done_with(world, ada, bob):
    done, finished, unfinished = [await world.pair(ada, bob, clock="1d") for _ in range(3)]
    for handles in (done, finished):
        await handles[0].resign()
    for handles in (done, unfinished):
        ada.handles[handles[0].id].leave()
    await world.settle()

    def version(tx):
        return matches.version_of(tx, done[0].id)

    before = await world.backend.store.read(version)
    await ada.account.rename("augusta")
    await world.settle()
    assert await world.backend.store.read(version) == before
    for handles in (finished, unfinished):
        assert bob.handles[handles[0].id].view.opponent.name == "augusta"


async def test_what_changes_nothing_reaches_nobody(world, handles, seated):
    await handles[0].resign()
    await handles[0].block()
    await handles[0].rematch()
    stranger, published = await world.enter("cy"), []
    await world.settle()
    write = world.backend.store.write

    def noting_what_it_publishes(work, **how):
        def run(tx):
            result = work(tx)
            published.extend(tx.published)
            return result

        return write(run, **how)

    world.backend.store.write = noting_what_it_publishes
    await handles[0].mute()
    await handles[0].block()
    await handles[0].rematch()
    await stranger.use(People).unblock(seated[1].player.id)
    assert published == []
    await handles[0].mute(False)
    assert published
