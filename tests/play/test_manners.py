import asyncio

import pytest

from sshgame.games import Outcome, Reason
from sshgame.play import Refusal
from tests.support.refusals import refused


async def test_a_refused_move_changes_nothing(tables):
    before = tables[0].view
    tried = before.game.events[0].square
    for code, table, text, turn in [
        ("malformed", tables[0], "fire K1", None),
        ("illegal", tables[0], f"fire {tried}", None),
        ("illegal", tables[0], "fire A1", 1),
        ("illegal", tables[1], "fire A1", None),
        ("malformed", tables[0], "resign", None),
    ]:
        with refused(code):
            await table.move(text, turn)
    assert tables[0].view == before


async def test_resigning_ends_it_and_shows_both_fleets(tables):
    assert tables[0].view.game.setups[1] is None
    await tables[1].resign()
    game = tables[0].view.game
    assert (game.phase, game.to_move, game.outcome) == ("over", (), Outcome(0, Reason.RESIGNED))
    assert all(game.setups)
    with refused("illegal", "over"):
        await tables[0].move("fire A1")


async def test_of_two_resignations_at_once_one_counts(world, ada, tables):
    results = await asyncio.gather(*(table.resign() for table in tables), return_exceptions=True)
    assert sorted(isinstance(result, Refusal) for result in results) == [False, True]
    assert tables[0].view.seq == 5
    assert sum((await ada.archive.profile()).standings[0].against_players) == 1


@pytest.mark.parametrize("moves", [0, 2, 3])
async def test_either_may_abort_unrated_until_both_have_moved(world, ada, bob, moves):
    tables = await world.pair(ada, bob)
    await world.play(tables, moves)
    await tables[0].abort()
    assert tables[1].view.game.outcome == Outcome(None, Reason.ABORTED)
    assert (await ada.archive.profile()).standings[0].rating is None


async def test_it_is_too_late_to_abort_once_both_have_moved(tables):
    with refused("illegal", "too late"):
        await tables[0].abort()


async def test_an_offer_stands_through_ones_own_move_and_can_be_accepted(world, tables):
    await tables[0].draw()
    await world.play(tables, 1)
    assert tables[1].view.draw_offer == 0
    await tables[1].draw()
    assert tables[0].view.game.outcome == Outcome(None, Reason.AGREED)


async def test_moving_declines_and_offers_are_twenty_moves_apart(world, tables):
    await tables[1].draw()
    await world.play(tables, 19)
    assert tables[1].view.draw_offer is None
    with refused("illegal", "1 more move"):
        await tables[1].draw()
    await world.play(tables, 1)
    await tables[1].draw()
    await tables[0].decline_draw()
    assert tables[1].view.draw_offer is None


async def test_a_rematch_needs_both_and_swaps_sides(world, tables, seated):
    await tables[0].resign()
    await tables[0].rematch()
    assert (tables[1].view.wants_rematch, tables[1].view.rematch_id) == ((True, False), None)
    await tables[1].rematch()
    await world.settle()
    again = [session.tables[tables[0].view.rematch_id] for session in seated]
    assert [table.seat for table in again] == [1, 0]
    assert not again[0].view.rated


async def test_there_is_no_rematch_with_someone_who_has_left(world, tables):
    await tables[0].resign()
    await tables[0].rematch()
    tables[0].leave()
    await world.settle()
    assert tables[1].view.wants_rematch == (False, False)
    with refused("illegal", "has left"):
        await tables[1].rematch()


@pytest.mark.parametrize("game", ["battleship", "salvo", "flagship"])
async def test_the_computer_plays_and_always_takes_a_rematch(world, ada, game):
    table = await ada.lobby.computer(world.hall.terms(game), "captain")
    await world.play([table], 4)
    assert table.view.players[1 - table.seat].label == "Captain (computer)"
    assert table.seat in table.view.game.to_move and table.view.game.turn >= 4
    await table.resign()
    await table.rematch()
    await world.settle()
    assert ada.tables[table.view.rematch_id].seat == 1 - table.seat
