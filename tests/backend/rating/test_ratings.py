import pytest

from sshgame.backend.rating.glicko import Rating, rate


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


async def test_the_leaderboard_leaves_out_provisional_ratings(world, ada, bob):
    for number in range(18):
        assert number > 3 or await ada.history.leaderboard("battleship") == []
        await world.wait(3 * 3600)
        first, _ = handles = await world.pair(ada, bob)
        await world.play(handles, 4)
        await (bob if number % 2 == 0 or number == 17 else ada).handles[first.id].resign()
    leaders = await ada.history.leaderboard("Battleship")
    assert [(leader.name, leader.matches) for leader in leaders] == [("ada", 18), ("bob", 18)]
    assert await ada.history.leaderboard("salvo") == []
