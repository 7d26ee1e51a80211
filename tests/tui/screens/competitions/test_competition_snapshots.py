import pytest

from sshgame.backend.competition.competitions import Competitions
from tests.support.competitions import begin, lose, organise, playing
from tests.support.tui.client import SIZES, Client
from tests.support.tui.snapshots import assert_snapshot

each_size = pytest.mark.parametrize("size", SIZES[:2], ids=str)
# Codes are random, and times of day follow the real clock.
MASKS = (r"\b[A-Z0-9]{4}-[A-Z0-9]{4}\b", r"\d\d:\d\d")


async def entrants(world):
    return [await world.enter(name) for name in ("Ann", "Bob", "Cy", "Di")]


@pytest.mark.parametrize("size", [*SIZES[:2], SIZES[3]], ids=str)
async def test_the_list_and_the_form(screens, size):
    await organise(await screens.world.enter("Ann"), name="Friday arena")
    await screens.world.wait(2)
    ada = await screens.connect("Ada", Client(size, "256"))
    await screens.press(ada, "v")
    assert_snapshot(ada, __file__, "list", MASKS)
    await screens.press(ada, "o")
    assert_snapshot(ada, __file__, "form", MASKS)


@each_size
async def test_an_arena_and_its_podium(screens, size):
    world, players = screens.world, await entrants(screens.world)
    code = await begin(world, players, clock="10+20", minutes=2)
    await world.wait(1)
    (own,) = playing(players[0])
    await world.play([each.handles[own.id] for each in players if own.id in each.handles], 4)
    await lose(world, players[0])
    ada = await screens.connect("Ada", Client(size, "256"), competition=code)
    await ada.sees("1-0-0")
    await ada.sees("Bob beat Ann")
    assert_snapshot(ada, __file__, "arena", MASKS)
    await world.wait(120)
    await ada.sees("★ 1st ★")
    assert_snapshot(ada, __file__, "podium", MASKS)


@each_size
async def test_a_leagues_cross_table(screens, size):
    world, players = screens.world, await entrants(screens.world)
    code = await begin(world, players, "league", clock="3d")
    await next(each for each in playing(players[2]) if each.view.opponent.name == "Bob").resign()
    await players[0].use(Competitions).withdraw(code)
    await world.wait(4)
    ada = await screens.connect("Ada", Client(size, "256"), competition=code)
    await ada.sees("withdrawn")
    await screens.press(ada, "right")
    assert_snapshot(ada, __file__, "league", MASKS)
