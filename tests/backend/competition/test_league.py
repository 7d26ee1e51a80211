import pytest

from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.pairing import LEAGUE_PATIENCE_SECONDS, REST_SECONDS
from sshgame.backend.core.errors import Refusal
from sshgame.backend.operator import Operator
from tests.support.competitions import begin, organise, playing, table


async def players(world, count):
    return [await world.enter(f"p{number}x") for number in range(count)]


async def play_out(world, sessions, code, moves=0):
    """Whoever is later in the list loses. Return the competition once it is over."""
    for _ in range(20):
        for handle in [each for session in reversed(sessions) for each in playing(session)]:
            if handle.view.playing:
                both = [s.handles[handle.id] for s in sessions if handle.id in s.handles]
                await world.play(both, moves)
                await handle.resign()
        await world.wait(REST_SECONDS)
        if (found := await sessions[0].use(Competitions).find(code)).summary.state == "over":
            return found
    raise AssertionError("The league has stalled.")


@pytest.mark.parametrize(("clock", "at_once"), [("5+3", 1), ("3d", 3)])
async def test_everyone_meets_everyone_once(world, clock, at_once):
    field = await players(world, 6)
    code = await begin(world, field, "league", clock=clock)
    assert [len(session.matches) for session in field] == [at_once] * 6
    with pytest.raises(Refusal, match="too late to enter"):
        await (await world.enter("late")).use(Competitions).enter(code)
    final = await play_out(world, field, code, moves=4)
    assert await table(field[0], code) == [(f"p{n}x", 10 - 2 * n, 5) for n in range(6)]
    assert [row.place for row in final.podium] == [1, 2, 3]
    second, row = final.standings[1], final.cross_table()[1]
    assert [cell and cell.points_of(second.number) for cell in row] == [0, None, 2, 2, 2, 2]


async def test_it_needs_three(world, ada, bob):
    code = await organise(ada, "league", start="5 min")
    for session in (ada, bob):
        await session.use(Competitions).enter(code)
    with pytest.raises(Refusal, match="needs 3 entrants, and has 2"):
        await ada.use(Competitions).start(code)
    await world.wait(300)
    assert (await ada.use(Competitions).find(code)).summary.cancelled


@pytest.mark.parametrize("way", ["withdraw", "remove", "ban", "delete"])
async def test_someone_who_leaves_unplayed_counts_for_nobody_and_stalls_nothing(world, way):
    field = await players(world, 5)
    code = await begin(world, field, "league", clock="3d")
    leaver = field.pop()
    await {
        "withdraw": lambda: leaver.use(Competitions).withdraw(code),
        "remove": lambda: field[0].use(Competitions).remove(code, "p4x"),
        "ban": lambda: Operator(world.backend).ban("p4x"),
        "delete": leaver.account.delete,
    }[way]()
    await world.settle()
    final = await play_out(world, field, code)
    assert [(row.points, row.played) for row in final.standings] == [
        (6, 3),
        (4, 3),
        (2, 3),
        (0, 3),
        (0, 0),
    ]
    assert (final.standings[-1].player.name == "Former player") == (way == "delete")


async def test_whoever_blocks_forfeits_that_match(world):
    field = await players(world, 3)
    await world.pair(field[0], field[1])
    (handle,) = playing(field[0])
    await handle.block()
    await handle.abort()
    code = await begin(world, field, "league")
    await play_out(world, field, code)
    assert await table(field[0], code) == [("p1x", 4, 2), ("p0x", 2, 2), ("p2x", 0, 2)]


async def test_a_live_league_does_not_wait_for_ever_for_someone_who_is_away(world):
    field = await players(world, 3)
    code = await organise(field[0], "league")
    for session in field:
        await session.use(Competitions).enter(code)
    field.pop().end("Gone.")
    await field[0].use(Competitions).start(code)
    await world.settle()
    await playing(field[1])[0].resign()
    await world.wait(REST_SECONDS)
    assert not playing(field[0]) + playing(field[1])
    for _ in range(2):
        await world.wait(LEAGUE_PATIENCE_SECONDS)
        await world.wait(world.settings.grace_seconds)
        (handle,) = playing(field[0]) + playing(field[1])
        await handle.claim()
    await world.settle()
    assert await table(field[0], code) == [("p0x", 2, 1), ("p1x", 0, 1), ("p2x", 0, 0)]
    assert (await field[0].use(Competitions).find(code)).summary.state == "over"


async def test_it_takes_thirty_two_and_no_guest_at_days_a_move(world, ada):
    guest = await world.enter()
    with pytest.raises(Refusal, match="for accounts"):
        await guest.use(Competitions).enter(await organise(ada, "league", clock="3d"))
    code = await organise(ada, "league")
    for _ in range(32):
        await (await world.enter()).use(Competitions).enter(code)
    with pytest.raises(Refusal, match="full, with 32"):
        await guest.use(Competitions).enter(code)


async def test_nobody_is_taken_to_watch_a_slow_game(world, ada, bob):
    field = [ada, bob, await world.enter("cy")]
    code = await begin(world, field, "league", clock="3d")
    for handle in playing(ada):
        await handle.resign()
    competition = await ada.use(Competitions).find(code)
    assert competition.in_play and ada.use(Competitions).featured(competition) is None
