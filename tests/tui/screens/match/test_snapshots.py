import pytest

from sshgame.backend.accounts.player import Preferences
from sshgame.games import GAMES
from sshgame.tui.themes import PALETTES
from tests.support.tui.client import SIZES, Client
from tests.support.tui.duel import handle_of
from tests.support.tui.games import DRIVERS
from tests.support.tui.snapshots import assert_snapshot

MATCH_ID = r"(?<=match )\w{10}"


async def at_each_size(client, name, sizes=SIZES[:3]):
    for size in sizes:
        await client.resize(*size)
        assert_snapshot(client, __file__, name, masks=[MATCH_ID])


async def make_plans(duel, client):
    view = duel.view()
    await client.press(*DRIVERS[view.game].plans(view, duel.next_move()[1]))


@pytest.mark.parametrize("game", GAMES)
async def test_a_match_from_set_up_to_result(duel, game):
    first, second = await duel.begin(game)
    await at_each_size(first, f"{game}-setup")
    for client in (first, second):
        await duel.press(client, "enter")
    await duel.play(DRIVERS[game].mid_game)
    watcher = await duel.screens.connect("Mary", watch=handle_of(first).id)
    await at_each_size(watcher, f"{game}-watching")
    await make_plans(duel, first)
    await at_each_size(first, f"{game}-battle", [*SIZES, (100, 30), (140, 40)])
    await duel.press(second, "escape", "r", "y")
    await at_each_size(first, f"{game}-end")


@pytest.mark.parametrize("game", GAMES)
async def test_the_battle_in_each_look(duel, game):
    await duel.battle(game)
    await duel.play(DRIVERS[game].mid_game)
    for look in ("256", "16", "none", "ascii"):
        client = await duel.reconnect(0, Client(look=look))
        await make_plans(duel, client)
        assert_snapshot(client, __file__, f"{game}-battle-{look}")


@pytest.mark.parametrize("game", GAMES)
async def test_the_battle_in_each_theme(duel, game):
    first, _ = await duel.battle(game, clients=[Client((120, 36), "256") for _ in range(2)])
    await duel.play(DRIVERS[game].mid_game)
    for theme in PALETTES:
        await first.session.account.set_preferences(Preferences(theme=theme))
        first = await duel.reconnect(0, Client((120, 36), "256"))
        await make_plans(duel, first)
        assert_snapshot(first, __file__, f"{game}-battle-{theme}")


async def test_the_menu_the_chat_and_a_lost_opponent(duel):
    first, second = await duel.battle(options={"fleet": "five"})
    await duel.play(30)
    await duel.press(second, "t", "down", "down", "enter")
    await duel.press(first, "t", "Danke schön, [bold]", "enter", "t", "and now")
    await at_each_size(first, "chat")
    await duel.press(second, "ctrl+c")
    await first.press("escape")
    await at_each_size(first, "disconnected")
    await first.press("o")
    await at_each_size(first, "moves")
    await first.press("escape", "escape")
    await at_each_size(first, "menu")


async def test_an_illegal_spot_is_previewed(duel):
    first, _ = await duel.begin("salvo")
    await first.press("j9")
    await at_each_size(first, "illegal-spot")


async def test_the_ledger_lights_a_ship(duel):
    first, _ = await duel.battle("salvo", {"reports": "shots", "fleet": "twin"})
    await duel.play(18)
    await first.press("tab", "tab")
    await at_each_size(first, "ledger")


async def test_the_choice_between_attacking_and_blocking(duel):
    first, _ = await duel.battle("flagship")
    await duel.play(DRIVERS["flagship"].mid_game)
    await make_plans(duel, first)
    await first.press("space")
    await at_each_size(first, "attack-or-block")
