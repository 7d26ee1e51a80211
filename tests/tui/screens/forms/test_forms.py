import pytest
from textual.widgets import Select

from sshgame.config import Settings
from tests.support.tui.client import SIZES, Client
from tests.support.tui.duel import handle_of
from tests.support.tui.lobby import PLACING
from tests.support.tui.pilot import piloted
from tests.support.tui.screens import Screens
from tests.support.tui.snapshots import assert_snapshot


async def test_options_and_clock_reach_the_seek(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "o", "right", "down", "right", "down", "down", "right", "end", "right")
    await screens.press(ada, "enter", "enter")
    assert str(ada.session.seeks[0].config) == "Salvo (fleet five, reports shots), no clock"


async def test_a_preset_sets_the_options_and_follows_them(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "o", "down", "left")
    assert "Sea battle" in ada.text and "A hit earns" in ada.text
    await screens.press(ada, "down", "down", "right")
    assert "Custom" in ada.text
    await screens.press(ada, "left", "enter", "enter")
    assert str(ada.session.seeks[0].config) == "Battleship (Sea battle), 5+3"


async def test_only_what_the_server_offers_is_offered(tmp_path):
    settings = Settings(games=("salvo",), clocks=("3+2",))
    async with Screens(tmp_path, settings=settings) as screens:
        ada = await screens.connect("Ada")
        await ada.press("right", "s")
        await ada.sees("offers no slow games")
        await ada.press("escape", "c", "down", "right", "end", "right", "enter")
        await ada.sees(PLACING)
        assert str(handle_of(ada).view.config) == "Salvo, 3+2"


async def test_the_rows_follow_the_game_and_a_chosen_clock_stays(screens):
    async with piloted(await screens.world.enter("Ada")) as pilot:
        await pilot.press("o")
        form = pilot.app.screen
        await pilot.press("end", "left", "home")
        clock = form.config.clock
        for game in [*screens.world.backend.games[1:], screens.world.backend.games[0]]:
            await pilot.press("right")
            await pilot.app.channel.settle()
            shown = [row.value for row in form.query(Select) if row.display]
            presets = [preset.name for preset in game.presets[:1]]
            assert shown == [game.name, *presets, *form.config.options.values(), str(clock)]


async def test_enter_in_an_open_list_chooses_and_does_not_start(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "c", "space", "end", "enter")
    assert "at its strongest" in ada.text
    await screens.press(ada, "space", "up", "escape")
    assert not ada.session.handles
    await screens.press(ada, "enter")
    assert {player.computer for player in handle_of(ada).view.players} == {None, "admiral"}


async def test_keys_in_one_packet_all_count(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "oljljjljjl", "enter", "enter")
    assert str(ada.session.seeks[0].config) == "Salvo (fleet five, reports shots), no clock"


async def test_escape_changes_nothing(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "o", "right", "escape", "enter")
    assert str(ada.session.seeks[0].config) == "Battleship, 5+3"


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
async def test_snapshots(screens, size):
    ada = await screens.connect("Ada", Client(size))
    await screens.press(ada, "c", "down", "right")
    assert_snapshot(ada, __file__, "computer")
