import asyncio

import pytest

from sshgame.backend.core.errors import Refusal
from sshgame.games import GAMES, Outcome, Reason
from tests.support.refusals import refused


async def test_a_refused_move_changes_nothing(handles):
    before = handles[0].view
    tried = before.game.events[0].square
    for code, handle, text, turn in [
        ("malformed", handles[0], "fire K1", None),
        ("illegal", handles[0], f"fire {tried}", None),
        ("illegal", handles[0], "fire A1", 1),
        ("illegal", handles[1], "fire A1", None),
        ("malformed", handles[0], "resign", None),
    ]:
        with refused(code):
            await handle.move(text, turn)
    assert handles[0].view == before


async def test_resigning_ends_it_and_shows_both_fleets(handles):
    assert handles[0].view.game.setups[1] is None
    await handles[1].resign()
    game = handles[0].view.game
    assert (game.phase, game.to_move, game.outcome) == ("over", (), Outcome(0, Reason.RESIGNED))
    assert all(game.setups)
    with refused("illegal", "over"):
        await handles[0].move("fire A1")


async def test_of_two_resignations_at_once_one_counts(world, ada, handles):
    results = await asyncio.gather(*(handle.resign() for handle in handles), return_exceptions=True)
    assert sorted(isinstance(result, Refusal) for result in results) == [False, True]
    assert handles[0].view.seq == 5
    assert sum((await ada.history.profile()).standings[0].against_players) == 1


@pytest.mark.parametrize("moves", [0, 2, 3])
async def test_either_may_abort_unrated_until_both_have_moved(world, ada, bob, moves):
    handles = await world.pair(ada, bob)
    await world.play(handles, moves)
    await handles[0].abort()
    assert handles[1].view.game.outcome == Outcome(None, Reason.ABORTED)
    assert (await ada.history.profile()).standings[0].rating is None


async def test_it_is_too_late_to_abort_once_both_have_moved(handles):
    with refused("illegal", "too late"):
        await handles[0].abort()


async def test_an_offer_stands_through_ones_own_move_and_can_be_accepted(world, handles):
    await handles[0].offer_draw()
    await world.play(handles, 1)
    assert handles[1].view.draw_offer == 0
    await handles[1].offer_draw()
    assert handles[0].view.game.outcome == Outcome(None, Reason.AGREED)


async def test_moving_declines_and_offers_are_twenty_moves_apart(world, handles):
    await handles[1].offer_draw()
    await world.play(handles, 19)
    assert handles[1].view.draw_offer is None
    with refused("illegal", "1 more move"):
        await handles[1].offer_draw()
    await world.play(handles, 1)
    await handles[1].offer_draw()
    await handles[0].decline_draw()
    assert handles[1].view.draw_offer is None


async def test_a_rematch_needs_both_and_swaps_sides(world, handles, seated):
    await handles[0].resign()
    await handles[0].rematch()
    assert (handles[1].view.wants_rematch, handles[1].view.rematch_id) == ((True, False), None)
    await handles[1].rematch()
    await world.settle()
    again = [session.handles[handles[0].view.rematch_id] for session in seated]
    assert [handle.seat for handle in again] == [1, 0]
    assert again[0].view.rated


async def test_there_is_no_rematch_with_someone_who_has_left(world, handles):
    await handles[0].resign()
    await handles[0].rematch()
    handles[0].leave()
    await world.settle()
    assert handles[1].view.wants_rematch == (False, False)
    with refused("illegal", "has left"):
        await handles[1].rematch()


@pytest.mark.parametrize("game", GAMES)
async def test_the_computer_plays_and_always_takes_a_rematch(world, ada, game):
    handle = await ada.lobby.play_computer(world.backend.match_config(game), "captain")
    await world.play([handle], 4)
    assert handle.view.players[1 - handle.seat].label == "Captain (computer)"
    assert handle.seat in handle.view.game.to_move and handle.view.game.turn >= 4
    await handle.resign()
    await handle.rematch()
    await world.settle()
    assert ada.handles[handle.view.rematch_id].seat == 1 - handle.seat


@pytest.mark.parametrize("game", GAMES)
async def test_the_computer_is_given_only_its_own_seats_view(world, ada, game):
    given, choose = [], world.pool.choose

    async def noting(view, *more):
        given.append(view)
        return await choose(view, *more)

    world.pool.choose = noting
    handle = await ada.lobby.play_computer(world.backend.match_config(game), "cadet")
    await world.play([handle], 3)
    assert given[-1].turn
    for view in given:
        assert (view.seat, view.setups[handle.seat]) == (1 - handle.seat, None)
