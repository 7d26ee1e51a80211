"""What a match that was not played may show, and what it counts for."""

import pytest

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.core.errors import Refusal
from sshgame.backend.history.export import format_export
from sshgame.backend.match.deadlines import ABANDONED_AFTER_SECONDS
from sshgame.backend.match.eligibility import RATED_PER_PAIR
from sshgame.backend.match.upkeep import HOST_HEAD_START_SECONDS
from sshgame.backend.rating.conduct import FEWEST
from sshgame.games import Reason


@pytest.mark.parametrize("game", ["battleship", "salvo", "flagship"])
@pytest.mark.parametrize("way", ["abort", "resign", "abandon"])
async def test_a_match_that_was_not_played_shows_no_set_up(world, ada, bob, game, way):
    handles = await world.pair(ada, bob, game, clock="none")
    cy = await world.enter("cy")
    watching = await cy.lobby.watch(handles[0].id)
    await world.play(handles, 5 if way == "abandon" else 3)
    known = [each.view.game.setups for each in (*handles, watching)]
    if way == "abandon":
        for handle in handles:
            handle.leave()
        await world.wait(ABANDONED_AFTER_SECONDS)
    else:
        await getattr(handles[1], way)()
        await world.settle()
    assert watching.view.game.outcome
    assert [each.view.game.setups for each in (*handles, watching)] == known
    assert all(watching.view.config.game.figures(each.view.game, 0) for each in handles)
    replay = await cy.history.replay(watching.id)
    assert replay.moves == ()
    assert "place" not in format_export(replay)


async def test_a_restart_from_which_neither_returns_moves_no_rating(world, ada, bob):
    handles = await world.pair(ada, bob, clock="1+0")
    await world.play(handles, 4)
    await world.crash()
    await world.start()
    for _ in range(4):
        await world.wait(60)
    replay = await (await world.enter("ada")).history.replay(handles[0].id)
    assert (replay.outcome.winner, replay.outcome.reason) == (None, Reason.ABANDONED)
    assert not await world.backend.read(lambda tx: tx.rows("SELECT * FROM ratings"))


async def test_leaving_still_loses_on_time_if_the_opponent_leaves_too(world, ada, bob):
    handles = await world.pair(ada, bob, clock="1+0")
    await world.play(handles, 4)
    for handle in handles:
        handle.leave()
    await world.wait(61 + HOST_HEAD_START_SECONDS)
    assert (await ada.history.replay(handles[0].id)).outcome.winner == 1


async def give_up_at_once(world, bot, way):
    config = world.backend.match_config("battleship", None, "3+2")
    handle = await bot.lobby.play_computer(config, "admiral", rated=True)
    await handle.move("place random")
    await world.settle()
    rated = handle.view.rated
    await getattr(handle, way)()
    return rated


@pytest.mark.parametrize("way", ["abort", "resign"])
async def test_giving_up_early_against_the_computer_counts_against_a_bot(world, way):
    bot = await world.enter("hal", FrontEnd.API)
    for _ in range(FEWEST):
        await give_up_at_once(world, bot, way)
    with pytest.raises(Refusal, match="aborted, left or sat out too many"):
        await give_up_at_once(world, bot, way)


async def test_a_match_that_a_bot_aborts_is_one_of_its_days_rated_matches(world):
    bot = await world.enter("hal", FrontEnd.API)
    rated = []
    for _ in range(RATED_PER_PAIR + 1):
        rated.append(await give_up_at_once(world, bot, "abort"))
        await world.backend.write(lambda tx: tx.run("DELETE FROM conduct"))
    assert rated == [True] * RATED_PER_PAIR + [False]
