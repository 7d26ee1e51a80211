import asyncio

import pytest

from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.backend.talk.talk import Talk
from sshgame.tui.screens.tabs import Pane, lobby_tab
from tests.support.tui.history import rivals
from tests.support.tui.lobby import seek_as


def tabs_built(client):
    return [pane.TITLE for pane in client.listener.screen.query(Pane)]


@pytest.mark.parametrize(
    ("key", "shown"),
    [
        ("m", ["Type a name", "Say something", "No public match", "Nobody is ranked"]),
        ("p", ["Not played yet", "New slow game", "No finished matches", "Blocked players"]),
    ],
)
async def test_the_arrows_go_round_and_build_each_tab_once(screens, key, shown):
    ada = await screens.connect("Ada")
    await screens.press(ada, key)
    for step, text in enumerate([*shown, *shown], 1):
        assert [each for each in shown if each in ada.text] == [text]
        assert len(tabs_built(ada)) == min(step, len(shown))
        await screens.press(ada, "right")
    await screens.press(ada, "left")
    assert shown[-1] in ada.text


async def test_a_letter_shows_its_tab_unless_the_tab_has_a_use_for_it(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "w", "b")
    assert "Nobody is ranked" in ada.text
    await screens.press(ada, "t", "wb")
    assert "wb" in ada.text and "No public match" not in ada.text


async def test_a_draft_keeps_the_arrows_and_outlasts_another_tab(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "t", "ahy", "left", "o")
    await ada.click(*ada.find("Watch"))
    assert "ahoy" not in ada.text
    await screens.press(ada, "left", "enter")
    assert "Ada: ahoy" in ada.text


@pytest.mark.parametrize(
    "keys",
    ["", "m", "t", "w", "b", "s", "r", "r w", "b f grace enter", "b f grace enter r left"],
)
async def test_an_open_page_follows_a_rename(screens, keys):
    world = screens.world
    _, grace = await rivals(world, 1)
    await grace.use(Talk).say("Ahoy")
    await grace.lobby.seek(world.backend.match_config("salvo", None, "3d"))
    await world.pair(grace, await world.enter("Drake"))
    ada = await screens.connect("Ada")
    await screens.press(ada, *keys.split())
    await ada.sees("Grace")
    await grace.account.rename("Hopper")
    await ada.sees("Hopper")
    await ada.loses_sight_of("Grace")


async def test_a_stranger_s_rename_reaches_the_leaderboard(screens):
    _, grace = await rivals(screens.world, 1)
    drake = await screens.connect("Drake")
    await screens.press(drake, "b")
    await grace.account.rename("Hopper")
    await drake.sees("Hopper")


@pytest.mark.parametrize("key", "twbpra")
async def test_a_tab_is_sent_nothing_for_a_seek_that_it_does_not_show(screens, key):
    ada, feed, told = await screens.connect("Ada"), screens.world.backend.shared(LobbyFeed), []
    await screens.press(ada, key)
    sent = len(ada.output)
    feed.listen(lambda: told.append(len(feed.seeks)))
    await seek_as(screens.world, "Grace", "salvo")
    await ada.until(lambda: 1 in told)
    await screens.settle()
    assert len(ada.output) == sent


@pytest.mark.parametrize("key", ["m", "t", "w", "s"])
async def test_the_lobby_may_change_at_any_moment_of_a_reader_s_leaving(screens, monkeypatch, key):
    ada, listeners = await screens.connect("Ada"), set()
    feed = screens.world.backend.shared(LobbyFeed)
    monkeypatch.setattr(feed, "listen", listeners.add)
    monkeypatch.setattr(feed, "unlisten", listeners.discard)
    await screens.press(ada, key)
    (changed,) = listeners
    ada.session.end("Goodbye.")
    while listeners:
        changed()
        await asyncio.sleep(0)


def test_two_tabs_cannot_share_a_key():
    with pytest.raises(ValueError, match="Two tabs have the key w"):

        @lobby_tab
        class Weather(Pane):
            PAGE, TITLE, ORDER, KEY = "People", "Weather", 5, "w"
