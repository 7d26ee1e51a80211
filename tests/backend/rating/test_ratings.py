from random import Random

import pytest

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.core.errors import RefusalCode
from sshgame.backend.lobby.rooms import RatedRoom
from sshgame.backend.rating import queries as ratings
from sshgame.backend.rating.glicko import Rating, after_idling, rate
from sshgame.durations import DAY
from tests.support.rated import play_out, room_match
from tests.support.refusals import refused


def test_glickmans_worked_example():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = rate(Rating(1500, 200, 0.06), results, tau=0.5)
    # The paper rounds as it goes, which moves its last digit.
    assert after[:2] == pytest.approx((1464.06, 151.52), abs=0.011)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_deviation_stays_within_its_bounds():
    assert rate(Rating(1500, 45, 0.01), [(Rating(1500, 45), 0.5)]).deviation == 45
    assert rate(Rating(), [(Rating(4000, 45), 0)]).deviation == 500


async def test_a_quick_match_is_rated_as_it_ends(handles, seated):
    await handles[1].resign()
    assert [player.rating_change for player in handles[0].view.players] == [242, -242]
    standing = (await seated[0].history.profile()).standings[0]
    assert (standing.rating, standing.ratings, standing.against_players) == (
        1742,
        (1742,),
        (1, 0, 0),
    )


def test_no_run_of_results_takes_a_rating_out_of_bounds():
    random, player = Random(1), Rating()
    for _ in range(2000):
        player = player._replace(rating=random.choice([400, 4000, player.rating]))
        opponent = Rating(random.choice([400, 1500, 4000]), random.choice([45, 500]))
        player = rate(player, [(opponent, random.choice([0, 0.5, 1]))])
        assert 400 <= player.rating <= 4000
        assert 0 < player.volatility <= 0.1


def test_an_idle_deviation_grows_as_in_the_paper():
    assert after_idling(Rating(1500, 200, 0.06), 5 * DAY).deviation == pytest.approx(200.27, 1e-4)
    assert after_idling(Rating(), 1000 * DAY) == Rating()


async def board(session, **which):
    rows = await session.history.leaderboard("Battleship", **which)
    return [(row.place, row.player.label, row.player.rating_text) for row in rows]


async def test_the_leaderboard_has_settled_ratings_and_then_the_rest(world, ada, bob):
    await play_out(world, await world.pair(ada, bob), loser=bob)
    assert await board(ada) == [(1, "ada", "1742?"), (2, "bob", "1258?")]
    assert await ada.history.leaderboard("salvo") == []
    settle = "UPDATE ratings SET deviation = 60 WHERE rating < 1500"
    await world.backend.write(lambda tx: tx.run(settle))
    assert await board(ada) == [(1, "bob", "1258"), (2, "ada", "1742?")]
    assert await board(ada, limit=1) == [(1, "bob", "1258")]
    await world.wait(170 * DAY)
    assert not (await bob.history.profile()).standings[0].provisional
    await world.wait(10 * DAY)
    assert await board(ada) == [(1, "ada", "1742?"), (2, "bob", "1258?")]
    assert (await bob.history.profile()).standings[0].provisional


async def test_resigning_before_both_have_moved_is_not_rated_but_its_rematch_is(world, ada, bob):
    handles = await world.pair(ada, bob)
    await world.play(handles, 3)
    await handles[1].resign()
    assert not handles[1].view.rated
    assert "before both had moved" in handles[1].view.why_unrated
    assert await board(ada) == []
    for handle in handles:
        await handle.rematch()
    await world.settle()
    assert ada.handles[handles[1].view.rematch_id].view.rated


async def test_a_quick_match_is_unrated_if_either_asks(world, ada, bob):
    config = world.backend.match_config("salvo")
    await ada.lobby.seek(config)
    await bob.lobby.seek(config, rated=False)
    await world.settle()
    (handle,) = ada.handles.values()
    assert not handle.view.rated


async def test_a_rated_room_is_shown_first_and_a_guest_plays_it_unrated(world, ada, bob):
    config, guest = world.backend.match_config("salvo"), await world.enter()
    room = await ada.lobby.host(config, rated=True)
    with pytest.raises(RatedRoom, match=r"ada is Salvo, 10\+20, rated"):
        await bob.lobby.join(room.code)
    assert (await bob.lobby.join(room.code, even_if_rated=True)).view.rated
    room = await ada.lobby.host(config, rated=True)
    view = (await guest.lobby.join(room.code)).view
    assert (view.rated, view.why_unrated) == (False, "Not rated: a guest has no rating.")
    with refused(RefusalCode.FORBIDDEN, "A guest cannot"):
        await guest.lobby.host(config, rated=True)


async def test_one_pair_has_ten_rated_matches_in_a_day(world, ada, bob):
    config = world.backend.match_config("battleship", None, "3d")
    await play_out(world, await room_match(world, ada, bob), loser=ada)
    for _ in range(9):
        assert (await room_match(world, ada, bob, clock="3d"))[0].view.rated
    eleventh = (await world.pair(ada, bob))[0].view
    assert not eleventh.rated
    assert "10 rated matches" in eleventh.why_unrated
    assert not (await bob.lobby.challenge("ada", config, rated=True)).rated
    assert (await room_match(world, ada, await world.enter("eve")))[0].view.rated
    await world.wait(DAY + 1)
    challenge = await bob.lobby.challenge("ada", config, rated=True)
    assert (await ada.lobby.accept(challenge.id)).view.rated


async def test_bots_have_their_own_board_with_the_levels_on_it(world, ada):
    robot = await world.enter("robby", FrontEnd.API)
    await play_out(world, await room_match(world, ada, robot), loser=ada)
    assert await board(ada) == [(1, "ada", "1258?")]
    assert (await board(ada, bots=True))[-2:] == [
        (None, "Cadet (computer)", "1160"),
        (1, "robby (bot)", "1742?"),
    ]
    await world.backend.write(lambda tx: tx.run("UPDATE ratings SET deviation = 60"))
    assert [name for _, name, _ in await board(ada, bots=True)][:3] == [
        "robby (bot)",
        "Admiral (computer)",
        "Commodore (computer)",
    ]
    robot.end("Goodbye.")
    await world.settle()
    assert (await ada.history.profile("robby")).label == "robby (bot)"


async def test_a_rating_is_a_bots_until_a_person_has_played_twenty(world, ada):
    robot = await world.enter("robby", FrontEnd.API)
    await play_out(world, await room_match(world, ada, robot), loser=ada)
    person = await world.enter("robby")
    row = (await world.backend.read(lambda tx: ratings.ratings_of(tx, robot.player.id)))[
        "battleship"
    ]
    await world.backend.write(lambda tx: ratings.save(tx, row._replace(matches=19)))
    for listed in (["ada"], ["robby", "ada"]):
        await play_out(world, await room_match(world, ada, person), loser=ada)
        assert [name for _, name, _ in await board(ada)] == listed


async def test_only_a_bot_is_rated_against_the_computer_and_cannot_walk_away(world, ada):
    robot = await world.enter("robby", FrontEnd.API)
    config = world.backend.match_config("battleship", None, "120+0")
    for session, asked in ((ada, config), (robot, world.backend.match_config("salvo", {}, "none"))):
        with refused(RefusalCode.FORBIDDEN, "Only a bot"):
            await session.lobby.play_computer(asked, "captain", rated=True)
    handle = await robot.lobby.play_computer(config, "captain", rated=True)
    await world.play([handle], 3)
    handle.leave()
    for _ in range(2):
        await world.wait(3700)
    assert (await board(ada, bots=True))[-1] == (1, "robby (bot)", "1265?")
    assert await ada.history.recent() == []
    assert [match.id for match in await ada.history.recent(bots=True)] == [handle.id]
