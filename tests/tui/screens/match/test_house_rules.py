import re

import pytest

from sshgame.games import GAMES
from tests.support.games import SEA_FLEET, SHOOTING_GAMES
from tests.support.tui.client import SIZES, Client
from tests.support.tui.duel import Duel, handle_of
from tests.support.tui.screens import Screens
from tests.support.tui.snapshots import assert_snapshot

OTHER_FLEET = "place A1-A4 F10-H10 J1-J3 E3-E4 H3-H4 C9-C10 A7 C7 E7 G7"
TEN_SHOTS = "fire A7 A1 E3 J6 J7 J8 J9 I6 I7 I8"
MOVES = {
    "battleship": [(0, "fire A7"), (0, "fire A1"), (0, "fire E3")],
    "salvo": [(0, TEN_SHOTS), (1, TEN_SHOTS)],
}


async def sea_battle(screens, game, size, hidden=SEA_FLEET):
    options = GAMES[game].presets[-1].options
    seats = await Duel(screens).begin(game, options, "none", clients=[Client(size), Client(size)])
    for seat, move in ((0, SEA_FLEET), (1, hidden), *MOVES[game]):
        await handle_of(seats[seat]).move(move)
    await screens.press(seats[0], "left")
    return seats


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
async def test_ten_ships_and_the_certain_water_fit(screens, size):
    player, _ = await sea_battle(screens, "battleship", size)
    assert player.text.count("~") == 10
    assert_snapshot(player, __file__, "sea-battle")


async def test_ships_that_touch_are_not_sent(screens):
    player, _ = await Duel(screens).begin("battleship", {"touching": "no"})
    await screens.press(player, "a1", "tab", "b2", "enter")
    assert "Not yet. The cruiser" in player.text
    assert handle_of(player).view.seq == 0


@pytest.mark.parametrize("game", SHOOTING_GAMES)
async def test_the_hidden_fleet_changes_nothing_on_screen(tmp_path, game):
    shown = []
    for number, hidden in enumerate((SEA_FLEET, OTHER_FLEET)):
        async with Screens(tmp_path / str(number)) as screens:
            shown.append([each.cells for each in await sea_battle(screens, game, (80, 24), hidden)])
    assert [a == b for a, b in zip(*shown, strict=True)] == [True, False]


@pytest.mark.parametrize(("game", "lists"), [("battleship", 2), ("salvo", 1)])
async def test_two_boards_at_their_smallest_list_every_ship(screens, game, lists):
    player, _ = await sea_battle(screens, game, (72, 20))
    assert len(re.findall(r"Destroyer( [▰✶]{2}){3} Patrol( [▰✕]){4}", player.text)) == lists
