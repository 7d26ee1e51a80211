import pytest

from sshgame.backend.talk.talk import Talk
from sshgame.config import Settings
from tests.support.tui.client import SIZES, Client
from tests.support.tui.duel import handle_of
from tests.support.tui.lobby import PLACING
from tests.support.tui.screens import Screens
from tests.support.tui.snapshots import assert_snapshot


@pytest.mark.parametrize("key", "cfo")
@pytest.mark.parametrize(
    ("choice", "shown"),
    [
        (0, "Looking for an opponent"),
        (1, "Cadet (computer)"),
        (2, "Send a friend"),
        (3, "The player's name"),
    ],
)
async def test_the_one_form_starts_any_match(screens, key, choice, shown):
    ada = await screens.connect("Ada")
    await screens.press(ada, key, "home", "space", *["down"] * choice, "enter", "enter")
    assert shown in ada.text


async def test_custom_options_and_a_clock_reach_the_seek_and_stay_in_the_lobby(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "o", "down", "right", "down", "right")
    assert "Five ships" in ada.text and "Reports" not in ada.text
    await screens.press(ada, "right", "right", "down", "left", "down", "right", "down", "right")
    await screens.press(ada, "end", "right", "enter")
    wanted = "Salvo (fleet five, reports shots), no clock"
    assert str(ada.session.seeks[0].config) == wanted
    await screens.press(ada, "escape", "o")
    assert "Custom…" in ada.text and "shots" in ada.text
    await screens.press(ada, "escape", "enter")
    assert str(ada.session.seeks[0].config) == wanted


async def test_a_preset_sets_the_options(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "o", "down", "down", "right", "right")
    assert "A hit earns" in ada.text
    await screens.press(ada, "enter")
    assert str(ada.session.seeks[0].config) == "Battleship (Sea battle), 5+3"


@pytest.mark.parametrize(
    ("last", "variant"), [([], "Flagship (moves straight)"), (["up", "left"], "Flagship")]
)
async def test_a_game_without_presets_has_standard_and_custom_rules(screens, last, variant):
    ada = await screens.connect("Ada")
    await screens.press(ada, "left", "o", "down", "down", "right", "down", "right", *last, "enter")
    assert ada.session.seeks[0].config.variant == variant


async def test_only_what_the_server_offers_is_offered(tmp_path):
    settings = Settings(games=("salvo",), clocks=("3+2",))
    async with Screens(tmp_path, settings=settings) as screens:
        ada = await screens.connect("Ada")
        await ada.press("right", "s")
        await ada.sees("offers no slow games")
        await ada.press("escape", "c", "down", "right", "end", "right", "enter")
        await ada.sees(PLACING)
        assert str(handle_of(ada).view.config) == "Salvo, 3+2"


@pytest.mark.parametrize(
    ("keys", "terms"),
    [
        (["o", "down", "right"], "Salvo, 10+20"),
        (["o", "end", "left", "home", "down", "right"], "Salvo, 3+2"),
        (["c", "up", "left"], "Battleship, 5+3"),
    ],
)
async def test_the_clock_follows_the_game_and_the_opponent_until_one_is_chosen(
    screens, keys, terms
):
    ada = await screens.connect("Ada")
    await screens.press(ada, *keys, "enter")
    assert str(ada.session.seeks[0].config) == terms


async def test_the_computer_is_not_given_days_for_a_move(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "s", "n", "right", "enter")
    assert str(handle_of(ada).view.config) == "Battleship, no clock"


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
    await screens.press(ada, "ojljhjljl", "enter")
    assert ada.session.seeks[0].config.variant == "Salvo (fleet twin, reports shots)"


async def test_escape_changes_nothing(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "o", "down", "right", "escape", "enter")
    assert str(ada.session.seeks[0].config) == "Battleship, 5+3"


async def test_the_longest_form_fits_the_smallest_screen(screens):
    ada = await screens.connect("Ada", Client((40, 20)))
    await screens.press(ada, "f", "down", "down", "left", "home")
    for text in ("A friend, by code", "Again", "Rated", "install.", "Open the room"):
        assert text in ada.text


async def test_a_notice_is_seen_though_the_form_hides_the_lobby(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "c")
    await (await screens.world.enter("Grace")).use(Talk).say("@ada hello")
    await ada.sees("Grace mentioned you")


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
async def test_snapshots(screens, size):
    ada = await screens.connect("Ada", Client(size))
    await screens.press(ada, "c", "down", "right")
    assert_snapshot(ada, __file__, "computer")
