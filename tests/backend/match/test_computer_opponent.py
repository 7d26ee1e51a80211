"""What the computer remembers of a player, and the level that is suggested to them."""

import pytest

from sshgame.ai import SETUPS_REMEMBERED
from sshgame.backend.match.queries import match_lists, matches
from tests.support.computer import begin_against, finish_against, fleet_in_rows


@pytest.fixture
def told(world):
    """The earlier set-ups that the computer was given for each of its moves."""
    calls, choose = [], world.backend.context.pool.choose

    async def recording(view, level, seed, owner, earlier_setups):
        calls.append(earlier_setups)
        return await choose(view, level, seed, owner, earlier_setups)

    world.backend.context.pool.choose = recording
    return calls


async def next_move(world, session, level="admiral", game="battleship"):
    handle = await begin_against(world, session, level, game, fleet_in_rows(7))
    await handle.move(str(handle.view.config.game.random_move(handle.view.game, world.random)))
    await world.settle()
    return handle


async def test_the_admiral_is_told_of_finished_matches_at_any_level_and_no_others(
    world, ada, bob, handles, told
):
    await handles[0].resign()
    await finish_against(world, bob, "cadet", setup=fleet_in_rows(1))
    await finish_against(world, ada, "cadet", setup=fleet_in_rows(2))
    await finish_against(world, ada, "admiral", setup=fleet_in_rows(3))
    await (await begin_against(world, ada, "cadet", setup=fleet_in_rows(4))).abort()
    await begin_against(world, ada, "cadet", setup=fleet_in_rows(5))
    await next_move(world, ada)
    assert told[-1] == (fleet_in_rows(2), fleet_in_rows(3))


@pytest.mark.parametrize(("level", "game"), [("commodore", "battleship"), ("admiral", "salvo")])
async def test_other_levels_and_other_games_are_told_nothing(world, ada, told, level, game):
    await finish_against(world, ada, "cadet")
    await next_move(world, ada, level, game)
    assert set(told) == {()}


async def test_only_the_latest_are_remembered(world, ada, told):
    await finish_against(world, ada, "cadet", setup=fleet_in_rows(1))
    for _ in range(SETUPS_REMEMBERED):
        await finish_against(world, ada, "cadet", setup=fleet_in_rows(2))
    await next_move(world, ada)
    assert told[-1] == (fleet_in_rows(2),) * SETUPS_REMEMBERED


async def test_the_memory_is_erased_with_the_account(world, ada, told):
    await finish_against(world, ada, "cadet")
    player_id, match_id = ada.player.id, (await next_move(world, ada)).id
    assert told[-1]
    await ada.account.delete()

    def remembered(tx):
        return match_lists.against_computer_before(
            tx, player_id, matches.load(tx, match_id).header, 10
        )

    assert await world.backend.write(remembered) == []
    await next_move(world, await world.enter("ada"))
    assert told[-1] == ()


@pytest.mark.parametrize(
    ("results", "suggested"),
    [
        ("captain won, captain won, captain won", "commodore"),
        ("captain lost, captain lost, captain lost", "lieutenant"),
        ("captain won, captain won", None),
        ("captain won, captain won, captain lost, captain won", None),
        ("cadet won, captain won, captain won", None),
        ("admiral won, admiral won, admiral won", None),
        ("cadet lost, cadet lost, cadet lost", None),
    ],
)
async def test_a_run_of_results_suggests_a_level(world, ada, results, suggested):
    for level, result in map(str.split, results.split(",")):
        view = await finish_against(world, ada, level, win=result == "won")
    assert (view.suggestion and view.suggestion.level) == suggested


async def test_an_ending_that_another_server_stores_still_brings_the_suggestion(world, ada):
    for _ in range(2):
        await finish_against(world, ada, "captain")
    handle = await next_move(world, ada, "captain")
    header = await world.backend.write(lambda tx: matches.load(tx, handle.id).header)

    def resign_elsewhere(tx):
        ended = {"ended_at": world.clock.wall(tx), "winner": 1 - handle.seat, "reason": "resigned"}
        matches.append(
            tx, handle.id, handle.view.seq + 1, matches.ActionRow(handle.seat, "resign", 0)
        )
        matches.replace_header(tx, header, header._replace(version=header.version + 1, **ended))

    await world.backend.write(resign_elsewhere)
    await world.settle()
    assert handle.view.suggestion.level == "lieutenant"
