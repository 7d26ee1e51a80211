"""Nothing that an organiser, an absence or a restart does earns anyone a result."""

import pytest

from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.pairing import LEAGUE_PATIENCE_SECONDS, REST_SECONDS
from sshgame.backend.competition.view import EntrantStatus
from sshgame.backend.core.errors import Refusal
from sshgame.backend.operator import Operator
from sshgame.durations import HOUR
from tests.support.competitions import begin, lose, opponents, organise, playing, table


async def players(world, count):
    return [await world.enter(f"p{number}x") for number in range(count)]


def match_between(one, other):
    (handle,) = [each for each in playing(one) if each.id in other.handles]
    return handle, other.handles[handle.id]


async def beat(world, winner, loser):
    """Both move, and then the loser resigns."""
    handles = match_between(winner, loser)
    await world.play(handles, 4)
    await handles[1].resign()
    await world.wait(REST_SECONDS)


async def trophies(session):
    return [str(trophy) for trophy in (await session.history.profile()).trophies]


async def test_a_removal_moves_no_rating_and_gives_the_organiser_nothing(world):
    organiser, rival, third = field = await players(world, 3)
    code = await begin(world, field, "league", clock="3d")
    own, theirs = match_between(organiser, rival)
    await world.play([own, theirs], 4)
    found = await organiser.use(Competitions).find(code)
    assert "give up any trophy" in organiser.use(Competitions).allowed_actions(found)["remove"]

    await organiser.use(Competitions).remove(code, "p1x")
    await world.wait(1)
    assert not await world.backend.read(lambda tx: tx.rows("SELECT * FROM ratings"))
    assert await table(third, code) == [("p0x", 0, 0), ("p2x", 0, 0), ("p1x", 0, 0)]

    # Nor does it save her from the loss.
    await own.resign()
    assert own.view.players[own.seat].rating_change < 0
    await beat(world, organiser, third)
    final = await third.use(Competitions).find(code)
    assert (final.summary.state, final.standings[0].points, final.podium) == ("over", 2, [])
    assert await trophies(organiser) == []


async def test_an_organiser_who_removes_someone_before_the_start_may_still_win(world, ada, bob):
    code = await organise(ada)
    for session in (ada, bob, await world.enter("cy")):
        await session.use(Competitions).enter(code)
    await ada.use(Competitions).remove(code, "cy")
    await ada.use(Competitions).start(code)
    await world.settle()
    await beat(world, ada, bob)
    await ada.use(Competitions).finish(code)
    assert await trophies(ada) == ["1st of 2 in Cup"]


@pytest.mark.parametrize("game", ["battleship", "salvo", "flagship"])
async def test_two_who_press_nothing_both_lose_and_are_paused(world, ada, bob, game):
    code = await begin(world, [ada, bob], game=game)
    (handle,) = playing(ada)
    for _ in range(2):
        await world.wait(handle.opening_left())
    standings = (await ada.use(Competitions).find(code)).standings
    assert [(row.points, row.losses, row.status) for row in standings] == [(0, 1, "paused")] * 2


async def test_a_forfeit_gives_points_to_whoever_came_and_nothing_else(world, ada, bob):
    code = await begin(world, [ada, bob])
    came, idle = sorted([ada, bob], key=lambda session: -playing(session)[0].seat)
    (handle,) = playing(came)
    await handle.move("place random")
    for _ in range(2):
        await world.wait(handle.opening_left())
    assert await table(ada, code) == [(came.player.name, 2, 1), (idle.player.name, 0, 1)]
    assert (await ada.use(Competitions).finish(code)).podium == []
    for name in ("records", "bests", "opponents", "ratings", "trophies"):
        assert not await world.backend.read(lambda tx, name=name: tx.rows(f"SELECT * FROM {name}"))


async def test_a_crash_leaves_a_guest_with_a_bye_in_the_table(world, ada, bob):
    guest = await world.enter()
    code = await organise(ada, "league")
    for session in (ada, bob, guest):
        await session.use(Competitions).enter(code)
    await world.pair(ada, await world.enter("cy"))
    await world.pair(bob, await world.enter("di"))
    await ada.use(Competitions).start(code)
    await world.settle()
    before = await table(ada, code)
    assert not guest.handles
    await world.crash()
    world.clock.elapsed += 30
    await world.start()
    await world.wait(15)
    back = await world.enter()
    await back.account.resume_as_guest(guest.resume_code)
    assert (back.player.id, await table(back, code)) == (guest.player.id, before)


@pytest.mark.parametrize("ending", ["crash", "stop"])
@pytest.mark.parametrize("format", ["arena", "league"])
async def test_a_guests_entry_outlasts_the_server_but_not_their_leaving(world, ada, format, ending):
    code, guest, leaver = await organise(ada, format), await world.enter(), await world.enter()
    for session in (guest, leaver):
        await session.use(Competitions).enter(code)
    leaver.end("Gone.")
    assert leaver.goodbye_message() == "Gone."
    await world.settle()
    await getattr(world, ending)()
    if ending == "stop":
        assert guest.goodbye_message().endswith(f"resume {guest.resume_code}")
    world.clock.elapsed += 30
    await world.start()
    await world.wait(15)
    back = await world.enter(resume_code=guest.resume_code)
    assert await table(back, code) == [(guest.player.name, 0, 0)]


async def test_a_live_league_waits_for_whoever_is_here_and_playing(world):
    field = await players(world, 3)
    busy = field[2]
    elsewhere = await world.pair(busy, await world.enter("cy"), clock="none")
    await world.play(elsewhere, 4)
    await begin(world, field, "league")
    await lose(world, field[1])
    await world.wait(3 * LEAGUE_PATIENCE_SECONDS)
    assert not playing(field[0]) + playing(field[1])
    await lose(world, busy)
    assert opponents(busy) in (["p0x"], ["p1x"])


@pytest.mark.parametrize(("wins", "points"), [(1, [0, 0, 0, 0]), (2, [4, 2, 0, 0])])
async def test_a_leaver_who_played_under_half_counts_for_nobody(world, wins, points):
    *others, leaver = field = await players(world, 4)
    code = await begin(world, field, "league", clock="3d")
    for other in others[:wins]:
        await beat(world, leaver, other)
    await leaver.use(Competitions).withdraw(code)
    await world.wait(1)
    assert not playing(leaver)
    rows = await table(leaver, code)
    assert [row[1] for row in rows] == points
    assert any(played for *_, played in rows) == (wins == 2)


async def test_a_leaver_who_played_exactly_half_counts(world):
    *others, leaver = field = await players(world, 3)
    code = await begin(world, field, "league", clock="3d")
    await beat(world, others[0], leaver)
    await leaver.use(Competitions).withdraw(code)
    await world.wait(1)
    assert await table(leaver, code) == [("p0x", 2, 1), ("p1x", 2, 1), ("p2x", 0, 2)]


async def test_the_operator_removes_a_cheat_after_the_end(world):
    organiser, cheat, honest = field = await players(world, 3)
    code = await begin(world, field, "league", clock="3d")
    for winner, loser in [(cheat, honest), (cheat, organiser), (honest, organiser)]:
        await beat(world, winner, loser)
    assert await trophies(cheat) == ["1st of 3 in Cup"]
    with pytest.raises(Refusal, match="is over"):
        await organiser.use(Competitions).remove(code, "p1x")

    await Operator(world.backend).remove_entrant(code, "p1x")
    await world.settle()
    assert await table(honest, code) == [("p2x", 2, 1), ("p0x", 0, 1), ("p1x", 0, 0)]
    assert [await trophies(each) for each in field] == [[], [], ["1st of 2 in Cup"]]
    assert '"Cup" is over. You came 1st of 2.' in [each.text for each in honest.state.notices]
    sql = "SELECT player_id FROM talk WHERE subject LIKE ?"
    winners = await world.backend.read(lambda tx: tx.column(sql, "competition%"))
    assert winners == [honest.player.id]


async def test_guests_who_withdraw_make_no_trophy(world, ada):
    guests = [await world.enter() for _ in range(7)]
    code = await begin(world, [ada, *guests], "league")
    for guest in guests:
        await guest.use(Competitions).withdraw(code)
    await world.wait(1)
    final = await ada.use(Competitions).find(code)
    assert (final.summary.state, final.standing_of(ada.player.id).points) == ("over", 0)
    assert await trophies(ada) == []


async def test_only_entrants_who_played_are_placed(world, ada, bob):
    cy, di = await world.enter("cy"), await world.enter("di")
    code = await begin(world, [cy, di])
    await playing(di)[0].resign()
    for session in (cy, di):
        await session.use(Competitions).withdraw(code)
    for session in (ada, bob):
        await session.use(Competitions).enter(code)
    await world.wait(1)
    await beat(world, ada, bob)
    final = await cy.use(Competitions).finish(code)
    assert [row.player.name for row in final.standings] == ["ada", "bob", "cy", "di"]
    assert (await trophies(ada), await trophies(cy)) == (["1st of 2 in Cup"], [])


async def test_guests_who_share_a_name_are_told_apart(world, ada):
    code = await organise(ada)
    guests = [await world.enter() for _ in range(3)]
    rename = "UPDATE players SET name = 'Guest 1234' WHERE guest = 1"
    await world.backend.write(lambda tx: tx.run(rename))
    for guest in guests:
        found = await guest.use(Competitions).enter(code)
    names = [row.player.name for row in found.standings]
    assert names == ["Guest 1234", "Guest 1234 #2", "Guest 1234 #3"]
    found = await ada.use(Competitions).remove(code, "guest 1234 #2")
    assert found.removed == {guests[1].player.id}
    for _ in range(2):
        found = await ada.use(Competitions).remove(code, "Guest 1234")
    assert found.standings == ()


async def test_someone_who_never_comes_is_struck_out(world):
    field = await players(world, 3)
    code = await begin(world, field, "league", clock="3d")
    for session in field[:2]:
        await match_between(session, field[2])[0].move("place random")
    await beat(world, field[0], field[1])
    for _ in range(3):
        for handle in playing(field[0]) + playing(field[1]):
            if handle.view.your_move:
                await world.play([handle], 1)
        await world.wait(handle.view.config.clock.seconds)
    final = await field[0].use(Competitions).find(code)
    assert await table(field[0], code) == [("p0x", 2, 1), ("p1x", 0, 1), ("p2x", 0, 0)]
    assert final.standings[2].status is EntrantStatus.WITHDRAWN


async def test_a_match_with_no_move_is_not_kept_and_its_points_are(world, ada, bob):
    code = await begin(world, [ada, bob])
    handles = playing(ada) + playing(bob)
    await handles[1].resign()
    await ada.use(Competitions).finish(code)
    for handle in handles:
        handle.leave()
    await world.wait(2 * HOUR)
    assert not await world.backend.read(lambda tx: tx.rows("SELECT * FROM matches"))
    assert await table(ada, code) == [("ada", 2, 1), ("bob", 0, 1)]
