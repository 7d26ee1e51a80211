from datetime import UTC

import pytest

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.competition.allowed import CompetitionAction
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.pairing import LAST_PAIRING_SECONDS, REST_SECONDS
from sshgame.backend.competition.view import EntrantStatus
from sshgame.backend.core.errors import Refusal
from sshgame.backend.match.allowed import SeatAction
from sshgame.backend.operator import Operator
from sshgame.backend.people.people import People
from sshgame.backend.talk.talk import Talk
from sshgame.games import Reason
from tests.support.backend import until
from tests.support.competitions import begin, lose, opponents, organise, playing, table


def told(session):
    return [notice.text for notice in session.state.notices]


async def test_two_players_meet_again_and_again_until_the_podium(world, ada, bob):
    code = await begin(world, [ada, bob], minutes=10)
    await world.play(playing(ada) + playing(bob), 4)
    first_seats = []
    for _ in range(4):
        first_seats.append(playing(ada)[0].seat)
        await lose(world, bob)
    assert sorted(first_seats) == [0, 0, 1, 1]
    assert await table(ada, code) == [("ada", 2 + 2 + 4 + 4, 4), ("bob", 0, 4)]

    (late,) = playing(ada)
    await world.play([late, playing(bob)[0]], 4)
    await world.backend.write(lambda tx: tx.run("UPDATE competitions SET end_time = 0"))
    await late.resign()
    await world.wait(1)
    final = await ada.use(Competitions).find(code)
    assert final.summary.state == "over"
    assert [(row.player.name, row.points) for row in final.podium] == [("ada", 12)]
    assert '"Cup" is over. You came 2nd of 2.' in told(bob)
    assert list(map(str, (await bob.history.profile("ada")).trophies)) == ["1st of 2 in Cup"]
    assert "ada won Cup" in [line.text for line in await bob.use(Talk).read()]


async def test_a_late_entrant_is_met_before_the_last_opponent(world, ada, bob):
    code = await begin(world, [ada, bob])
    cy = await world.enter("cy")
    await cy.use(Competitions).enter(code)
    await lose(world, bob)
    assert len(playing(cy)) == 1
    assert opponents(ada) != ["bob"]


async def test_a_first_move_that_never_comes_loses_and_pauses(world, ada, bob):
    code = await begin(world, [ada, bob])
    (handle,) = playing(ada)
    assert SeatAction.ABORT not in handle.allowed_actions()
    with pytest.raises(Refusal, match="no abort"):
        await handle.abort()
    for seconds in (60, 45):
        assert handle.opening_left() == seconds
        await world.wait(seconds)
    assert handle.view.game.outcome.reason is not Reason.ABORTED
    assert SeatAction.REMATCH not in handle.allowed_actions()
    standings = (await ada.use(Competitions).find(code)).standings
    assert [row.status for row in standings] == [EntrantStatus.PAUSED] * 2
    await world.wait(30)
    assert not playing(ada)
    for session in (ada, bob):
        await session.use(Competitions).enter(code)
    await world.wait(30)
    assert opponents(ada) == ["bob"]


async def test_an_outage_does_not_shorten_it_and_players_come_back_to_it(world, ada, bob):
    code = await begin(world, [ada, bob], minutes=10)
    await playing(bob)[0].resign()
    await world.crash()
    world.clock.elapsed += 3600
    await world.start()
    ada, bob = await world.enter("ada"), await world.enter("bob")
    await world.wait(10)
    summary = (await ada.use(Competitions).find(code)).summary
    assert summary.seconds_left() == 590
    assert summary.when(UTC) == "ends in 10 min, at 09:10 UTC"
    assert opponents(ada) == ["bob"]


async def test_it_reminds_and_starts_at_its_time(world, ada, bob):
    code = await organise(ada, start="in 22 min")
    for session in (ada, bob):
        found = await session.use(Competitions).enter(code.lower().replace("-", " "))
    assert found.summary.when(UTC) == "starts in 22 min, at 08:22 UTC"
    await world.wait(12 * 60)
    assert told(bob) == ['"Cup" starts within 10 min.']
    assert not playing(bob)
    await world.wait(10 * 60)
    assert told(bob) == ['"Cup" has started.']
    assert opponents(bob) == ["ada"]


async def test_nobody_is_paired_who_is_blocked_busy_away_or_draining(world, ada, bob):
    cy, di = await world.enter("cy"), await world.enter("di")
    code = await begin(world, [ada, bob])
    await playing(ada)[0].block()
    await world.pair(cy, di)
    await cy.use(Competitions).enter(code)
    away = await world.enter("eve")
    await away.use(Competitions).enter(code)
    away.end("Gone.")
    await lose(world, bob)
    assert not playing(ada) + playing(bob)
    await Operator(world.backend).drain()
    await lose(world, cy)
    assert not playing(cy)
    await Operator(world.backend).drain(False)
    await world.wait(1)
    assert opponents(cy) in (["ada"], ["bob"])


async def test_bots_enter_only_where_they_are_allowed(world, ada):
    bot = await world.enter("hal", FrontEnd.API)
    with pytest.raises(Refusal, match="does not allow bots"):
        await bot.use(Competitions).enter(await organise(ada))
    code = await begin(world, [ada, bot], bots=True)
    assert playing(ada)[0].view.opponent.bot
    assert (await ada.use(Competitions).find(code)).standing_of(bot.player.id).player.bot


async def test_a_private_one_is_unlisted_and_watched_only_with_its_code(world, ada, bob):
    code = await begin(world, [ada, bob], public=False, rated=False)
    cy, (handle,) = await world.enter("cy"), playing(ada)
    assert not handle.view.rated
    assert await cy.use(Competitions).listing() == []
    assert [summary.code for summary in await bob.use(Competitions).listing()] == [code]
    assert await cy.use(Competitions).of_match(handle.id) is None
    with pytest.raises(Refusal, match="private"):
        await cy.lobby.watch(handle.id)
    with pytest.raises(Refusal, match="no such match"):
        await cy.use(Competitions).watch(await organise(cy), handle.id)
    assert (await cy.use(Competitions).watch(code, handle.id)).seat is None


async def test_only_its_organiser_starts_removes_and_cancels(world, ada, bob):
    code = await organise(ada)
    found = await bob.use(Competitions).enter(code)
    assert set(bob.use(Competitions).allowed_actions(found)) == {CompetitionAction.WITHDRAW}
    assert set(ada.use(Competitions).allowed_actions(found)) == {
        "enter",
        "start",
        "cancel",
        "remove",
        "extend",
    }
    others = bob.use(Competitions)
    for attempt in (
        others.start(code),
        others.cancel(code),
        others.remove(code, "bob"),
        others.finish(code),
        others.extend(code, 5),
    ):
        with pytest.raises(Refusal, match="Only its organiser"):
            await attempt
    assert (await ada.use(Competitions).remove(code, " BOB ")).standings == ()
    with pytest.raises(Refusal, match="removed"):
        await bob.use(Competitions).enter(code)
    assert (await ada.use(Competitions).cancel(code)).summary.cancelled
    with pytest.raises(Refusal, match="was cancelled"):
        await ada.use(Competitions).enter(code)


async def test_those_who_follow_it_see_it_change(world, ada, bob):
    code = await organise(ada)
    public, calls = ada.use(Competitions).public, []

    def changed():
        calls.append(None)

    followed = ada.use(Competitions).follow(await ada.use(Competitions).find(code), changed)
    public.listen(changed)
    await bob.use(Competitions).enter(code)
    await until(lambda: calls and followed.value.standings and public.value[0].entrants == 1)
    followed.unlisten(changed)
    public.unlisten(changed)
    assert ada.use(Competitions).advice(followed.value) == "You have not entered."


@pytest.mark.parametrize("front", [FrontEnd.SCREEN, FrontEnd.API])
async def test_a_match_goes_to_a_persons_newest_connection_and_a_bots_own(world, ada, front):
    older = await world.enter("cy", front)
    code = await begin(world, [ada, older], bots=True)
    await world.wait(1)
    newer = await world.enter("cy", front)
    await lose(world, ada)
    assert (bool(playing(older)), bool(playing(newer))) == (older.bot, not older.bot)
    await older.use(Competitions).enter(code)
    await lose(world, ada)
    assert playing(older)


async def test_a_persons_match_never_goes_to_a_program_that_did_not_enter(world, ada, bob):
    code = await organise(ada, bots=True)
    for session in ada, bob:
        await session.use(Competitions).enter(code)
    script = await world.enter("bob", FrontEnd.API)
    bob.end("Gone.")
    await ada.use(Competitions).start(code)
    await world.wait(1)
    assert not playing(script)
    await script.use(Competitions).enter(code)
    await world.wait(1)
    assert opponents(script) == ["ada"]


async def test_a_guest_who_leaves_without_playing_leaves_no_row(world, ada):
    guest = await world.enter()
    code = await organise(ada, start="now")
    await guest.use(Competitions).enter(code)
    guest.end("Gone.")
    await world.settle()
    assert await table(ada, code) == []


async def test_people_rest_between_matches_and_nobody_is_paired_at_the_last(world, ada, bob):
    await begin(world, [ada, bob], minutes=10)
    await playing(bob)[0].resign()
    await world.wait(REST_SECONDS - 1)
    assert not playing(ada)
    await world.wait(1)
    await playing(bob)[0].resign()
    await world.wait(10 * 60 - REST_SECONDS - LAST_PAIRING_SECONDS)
    assert not playing(ada)


async def test_a_blocked_organiser_sees_a_name_to_remove_but_no_match_to_watch(world, ada, bob):
    code = await organise(ada)
    for session in (bob, await world.enter("cy")):
        await session.use(Competitions).enter(code)
    await ada.use(Competitions).start(code)
    await bob.use(People).block("ada")
    await world.settle()
    seen = await ada.use(Competitions).find(code)
    assert playing(bob) and seen.in_play == []
    assert {row.player.name for row in seen.standings} == {bob.player.name, "cy"}
