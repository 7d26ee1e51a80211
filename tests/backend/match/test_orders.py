"""Queued shots. Both fleets lie in rows 1 to 4, so row 9 misses and A1 hits."""

import pytest

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.queries import matches
from sshgame.durations import DAY
from sshgame.games import Outcome, Reason, Square, parse_square
from tests.support.computer import begin_against, fleet_in_rows
from tests.support.refusals import refused

WATER = [f"{column}{row}" for row in (9, 10) for column in "ABCDEFGHIJ"]
FLEET = [f"{column}{row}" for row in range(1, 5) for column in "ABCDE"[: 6 - row]]


@pytest.fixture
def battle(world, ada, bob):
    async def begin(clock=None, **options):
        """Return the handles, then the sessions, by seat. Nobody has fired."""
        handles = await world.pair(ada, bob, options=options, clock=clock)
        for handle in handles:
            await handle.move(fleet_in_rows(1))
        return *handles, *sorted((ada, bob), key=lambda each: each.handles[handles[0].id].seat)

    return begin


def shots(handle, seat):
    return [str(event.square) for event in handle.view.game.events if event.seat == seat]


async def notices(world, session):
    await world.settle()
    return [notice.kind for notice in session.notices.all]


async def test_one_is_fired_each_turn_until_one_hits(battle):
    first, second, *_ = await battle()
    await second.set_orders([" a9", "A1", "B9"])
    assert (second.view.orders, first.view.orders) == (("A9", "A1", "B9"), ())
    await first.move("fire J9")
    assert (shots(first, 1), second.view.orders) == (["A9"], ("A1", "B9"))
    await first.move("fire J8")
    await first.move("fire J7")
    assert (shots(first, 1), second.view.orders, second.view.your_move) == (["A9", "A1"], (), True)


async def test_two_queues_run_against_each_other_and_being_hit_clears_nothing(battle):
    first, second, *_ = await battle()
    await second.set_orders(WATER)
    await first.set_orders(["A9", "B9", "A1", "C9"])
    assert (shots(first, 0), shots(first, 1)) == (["A9", "B9", "A1"], WATER[:3])
    assert (first.view.orders, second.view.orders) == ((), tuple(WATER[3:]))


@pytest.mark.parametrize("typed", [["A1", "A1"], ["J9"], ["K1"], ["A1 A2"], [""], [*WATER, "A1"]])
async def test_a_bad_queue_leaves_the_old_one(battle, typed):
    first, *_ = await battle()
    await first.move("fire J9")
    await first.set_orders(["C7"])
    with pytest.raises(Refusal, match=r"twice|already fired|off the board|not a square|most 20"):
        await first.set_orders(typed)
    assert first.view.orders == ("C7",)


async def test_only_a_seat_in_a_battle_of_battleship_gives_them(world, ada, bob):
    for game, moves, words in [("battleship", 1, "both fleets"), ("salvo", 2, "Only Battleship")]:
        handles = await world.pair(ada, bob, game)
        await world.play(handles, moves)
        with refused(RefusalCode.ILLEGAL, words):
            await handles[0].set_orders(["A1"])
        watching = await (await world.enter("eve")).lobby.watch(handles[0].id)
        with refused(RefusalCode.FORBIDDEN, "only watching"):
            await watching.set_orders(["A1"])
        await handles[0].abort()


async def test_taking_back_one_that_has_just_hit_brings_no_other_back(battle):
    first, second, *_ = await battle()
    for name in ("A1", "A9", "B9"):
        await second.change_order(parse_square(name, 10), queued=True)
    await second.change_order(Square(0, 8), queued=False)
    assert second.view.orders == ("A1", "B9")
    await first.move("fire J9")
    await second.change_order(Square(0, 0), queued=False)
    assert second.view.orders == ()


async def test_they_cannot_be_changed_without_end(battle):
    _, second, *_ = await battle()
    with refused(RefusalCode.LIMIT):
        for _ in range(241):
            await second.set_orders([])


async def test_they_outlast_a_crash_and_fire_for_an_absent_player(world, battle):
    first, second, one, _ = await battle("1d")
    await second.set_orders(["A9", "B9"])
    await world.crash()
    await world.start()
    first = await (await world.enter(one.player.name)).lobby.resume(first.id)
    await first.move("fire J9")
    await first.move("fire J8")
    assert shots(first, 1) == ["A9", "B9"]


async def test_they_stop_no_clock_and_are_not_presence(world, battle):
    first, second, *_ = await battle("1+0")
    await world.wait(10)
    await first.set_orders(WATER)
    first.leave()
    await world.wait(30)
    await second.move("fire J9")
    assert (second.time_left(), second.grace_left(0)) == ((50, 30), 30)
    await world.wait(30)
    assert second.view.game.outcome == Outcome(0, Reason.TIME)
    stored = await world.backend.write(lambda tx: matches.load(tx, second.id))
    assert [seat.orders for seat in stored.seats] == ["", ""]


async def test_they_come_too_late_once_the_flag_has_fallen(world, battle):
    first, *_ = await battle("1+0")
    await world.wait(59.5)
    world.clock.elapsed += 1
    with refused(RefusalCode.ILLEGAL, "over"):
        await first.set_orders(["A9"])
    assert (first.view.game.outcome.reason, shots(first, 0)) == (Reason.ABORTED, [])


async def test_unfired_ones_are_no_move_so_the_match_can_still_be_aborted(world, battle):
    _, second, *_ = await battle()
    await second.set_orders(WATER)
    await world.wait(91)
    assert (second.view.game.outcome.reason, second.view.was_played) == (Reason.ABORTED, False)


async def test_a_notice_comes_only_when_the_player_is_needed(world, battle):
    first, second, one, other = await battle("1d")
    await second.set_orders(["A9", "A1"])
    second.leave()
    for square in ("J9", "J8"):
        await first.move(f"fire {square}")
        assert (await notices(world, one), await notices(world, other)) == (["move"], [])
    await world.wait(0.9 * DAY)
    assert await notices(world, other) == []
    await first.move("fire J7")
    assert (await notices(world, one), await notices(world, other)) == ([], ["move"])


async def test_a_hit_that_earns_a_shot_leaves_it_to_the_player(world, battle):
    first, second, _, other = await battle("1d", again="hit")
    await second.set_orders(["A1", "A9"])
    second.leave()
    await first.move("fire A1")
    assert shots(first, 1) == []
    await first.move("fire J9")
    assert (shots(first, 1), await notices(world, other)) == (["A1"], ["move"])


async def test_whoever_wins_by_an_order_is_told(world, battle):
    first, second, _, other = await battle("1d")
    for miss, hit in zip(WATER, FLEET[:-1], strict=False):
        await first.move(f"fire {miss}")
        await second.move(f"fire {hit}")
    await second.set_orders([FLEET[-1], "A9"])
    second.leave()
    await first.move("fire J5")
    assert first.view.game.outcome == Outcome(1, Reason.FLEET_SUNK)
    assert await notices(world, other) == ["result"]


async def test_an_order_declines_a_draw_as_any_move_does(world, battle):
    first, second, _, other = await battle("1d")
    await second.set_orders(WATER)
    await first.offer_draw()
    assert await notices(world, other) == ["draw"]
    await first.move("fire J9")
    assert (first.view.draw_offer, await notices(world, other)) == (None, [])


async def test_they_answer_the_computer(world, ada):
    handle = await begin_against(world, ada, "cadet")
    await handle.set_orders(WATER)
    await world.settle()
    own = [event for event in handle.view.game.events if event.seat == handle.seat]
    assert [str(event.square) for event in own] == WATER[: len(own)]
    assert len(own) > 1 and (own[-1].hit_count or len(own) == len(WATER))
    assert handle.view.your_move
