import re

import pytest

from sshgame.backend.accounts.player import Preferences
from sshgame.backend.people.people import People
from sshgame.tui.screens.base import dialogs
from sshgame.tui.themes import PALETTES
from tests.support.tui.duel import handle_of
from tests.support.tui.lobby import PLACING
from tests.support.tui.pilot import piloted
from tests.support.tui.snapshots import assert_snapshot


async def test_renaming_keeps_a_refused_name_to_put_right(screens):
    await screens.world.enter("Grace")
    ada = await screens.connect("Ada")
    await screens.press(ada, "a", "n", "\x15", "[bold]x[/", "enter")
    await ada.sees("A name may have Latin letters")
    assert "[bold]x[/" in ada.text
    await screens.press(ada, "\x15", "grace", "enter")
    await ada.sees("That name is taken")
    await screens.press(ada, " II", "enter", "escape")
    assert ada.lines[0].rstrip().endswith("grace II")


async def test_settings_act_at_once_and_are_kept(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "a")
    # In one packet, so that each change is made before the last is stored.
    await screens.press(ada, "hjhjljljljljjjl")
    assert ada.session.player.preferences == Preferences(
        colours="none",
        glyphs="ascii",
        bell=False,
        title=False,
        notifications=False,
        motion=False,
        allow_bots=True,
    )
    again = await screens.connect("Ada")
    for client in (ada, again):
        assert client.text.isascii()
        assert {cell.fg for row in client.cells for cell in row} == {"default"}


async def test_linking_a_key_and_removing_it(screens):
    ada, laptop = await screens.connect("Ada"), await screens.connect("Laptop")
    await screens.press(ada, "a", "a")
    code = re.search(r"\w{3}-\w{3}-\w{3}", ada.text)[0]
    await screens.press(laptop, "e", code.lower(), "enter", "y")
    await laptop.sees("Both keys now open Ada")
    await screens.press(ada, "enter", "y")
    await ada.click(*ada.find("SHA256:Laptop"))
    await screens.press(ada, "y")
    await ada.sees("That key is removed")
    assert "removed" in laptop.session.end_reason
    await screens.press(ada, "y", "enter", "y")
    await ada.sees("That is your only key")


async def test_deleting_asks_first(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "a", "d", "enter")
    assert ada.session.end_reason is None
    await screens.press(ada, "d", "y")
    assert ada.session.end_reason == "Your account is deleted."


async def test_unblocking(screens):
    world = screens.world
    first = await world.enter("Ada")
    await world.pair(first, await world.enter("Grace"))
    (handle,) = first.handles.values()
    await handle.block()
    await handle.abort()
    ada = await screens.connect("Ada")
    await screens.press(ada, "a", "b")
    await ada.sees("Grace")
    await screens.press(ada, "enter", "b")
    await ada.sees("You block nobody")


async def test_the_last_of_many_blocked_players_is_in_sight(screens):
    ada = await screens.connect("Ada")
    for number in range(25):
        await screens.world.enter(f"Pest {number:02}")
        await ada.session.use(People).block(f"Pest {number:02}")
        await screens.world.wait(60)
    await screens.press(ada, "a", "b", "end")
    assert "▸ Pest 24" in ada.text


async def test_a_guest_learns_what_a_key_gives(screens):
    guest = await screens.connect()
    assert "With an SSH key" in guest.text
    await screens.press(guest, "a")
    assert guest.session.resume_code in guest.text
    assert "Delete" not in guest.text
    await screens.press(guest, "g")
    await guest.sees("passphrase")


async def test_a_resume_code_in_the_prompt_returns_to_the_match(screens):
    guest = await screens.connect()
    await screens.press(guest, "c", "enter")
    match_id = handle_of(guest).id
    await screens.press(guest, "ctrl+c")
    again = await screens.connect()
    await screens.press(again, "e", guest.session.resume_code, "enter")
    await again.sees("Place your fleet")
    assert handle_of(again).id == match_id


def page_colour(client):
    return client.cells[-2][0].bg


@pytest.mark.parametrize("name", ["Ada", None], ids=["account", "guest"])
async def test_a_theme_is_previewed_and_kept(screens, name):
    client, bystander = await screens.connect(name), await screens.connect("Grace")
    others, light = bystander.cells, PALETTES["light"].colours["page"].rgb
    await screens.press(client, "a", "t", "down")
    assert page_colour(client) == light
    assert client.session.player.preferences.theme == "dark"
    await screens.press(client, "enter", "home", "down", "down", "enter")
    assert client.session.player.preferences == Preferences(theme="light", bell=False)
    assert page_colour(client) == light
    await screens.press(client, "t")
    assert page_colour(client) == light
    again = await screens.connect(name, resume_code=client.session.resume_code)
    assert again.listener.theme == "light"
    assert bystander.cells == others


async def test_escape_puts_the_theme_back(screens):
    ada = await screens.connect("Ada")
    lobby = ada.cells
    await screens.press(ada, "a")
    account = ada.cells
    await screens.press(ada, "t", "down", "down", "escape")
    assert ada.cells == account
    await screens.press(ada, "escape")
    assert ada.cells == lobby


async def test_a_match_that_arrives_puts_the_theme_back(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "a", "t", "down")
    await screens.world.pair(ada.session, await screens.world.enter("Grace"))
    await ada.sees(PLACING)
    assert ada.listener.palette.name == "dark"


async def test_a_resume_code_brings_its_theme(screens):
    first, second = await screens.connect(), await screens.connect()
    await screens.press(first, "a", "t", "end", "enter")
    await screens.press(second, "e", first.session.resume_code, "enter")
    assert second.listener.palette.name == list(PALETTES)[-1]


async def test_a_theme_that_this_version_lacks_is_shown_as_the_default(screens):
    session = await screens.world.enter("Ada")
    await session.account.set_preferences(Preferences(theme="[sepia"))
    async with piloted(session) as pilot:
        await pilot.press("a", "t")
        await pilot.app.channel.sees("▸ Dark")
        assert pilot.app.theme == "dark"


async def test_snapshots(screens):
    ada = await screens.connect("Ada")
    for name, keys in {"account": ["a"], "keys": ["y"], "theme": ["escape", "t", "down"]}.items():
        await screens.press(ada, *keys)
        assert_snapshot(ada, __file__, name)


@pytest.mark.parametrize("words", ["lady", "aday"])
async def test_words_typed_at_the_lobby_do_not_delete_the_account(screens, monkeypatch, words):
    monkeypatch.setattr(dialogs, "WORD_PAUSE_SECONDS", 60)
    ada = await screens.connect("Ada")
    await screens.press(ada, words)
    assert ada.session.end_reason is None
    await screens.press(ada, "down", "enter")
    assert ada.session.end_reason == "Your account is deleted."
