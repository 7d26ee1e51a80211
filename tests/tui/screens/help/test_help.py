import asyncio
from contextlib import asynccontextmanager

import pytest
from textual.binding import Binding

from sshgame.games import GAMES
from sshgame.tui.connection import show
from sshgame.tui.screens.base import BACK, Page
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.widgets import KeyBar, TitleBar
from tests.support.tui.client import SIZES, Client
from tests.support.tui.snapshots import assert_snapshot


class Beneath(Page):
    TITLE = "Beneath"
    BINDINGS = [
        Binding("f", "bell", "fire"),
        Binding("x,y", "bell", show=False, tooltip="A hidden key, with [bold]words[/ to wrap"),
        Binding("z", "bell", "undocumented", show=False),
        Binding("u", "unavailable", "unavailable", tooltip="Unavailable just now"),
        HELP,
        BACK,
    ]

    def compose(self):
        yield TitleBar()
        yield KeyBar()

    def check_action(self, action, parameters):
        return action != "unavailable"

    def action_help(self):
        open_help(self, "flagship")


@asynccontextmanager
async def help_shown(size=(80, 24)):
    """With no session."""
    client = Client(size, "256")
    client.task = asyncio.create_task(show(client, Beneath))
    await client.sees("Beneath")
    await client.press("?")
    yield client
    client.send("\x03")
    assert await client.task


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
async def test_the_look(size):
    async with help_shown(size) as client:
        assert_snapshot(client, __file__, "help")


async def test_the_rules_open_on_the_given_game_and_scroll():
    async with help_shown((120, 24)) as client:
        assert "take it with a Submarine" in client.text
        assert "100 moves" not in client.text
        await client.press("end")
        await client.sees("100 moves")


async def test_every_game_is_a_key_or_a_click_away():
    async with help_shown((200, 50)) as client:
        for game in GAMES.values():
            await client.click(*client.find(game.title))
            assert game.manual[0].paragraphs[0][:50] in client.text
        for game in GAMES.values():
            await client.press("right")
            assert game.manual[0].paragraphs[0][:50] in client.text


async def test_the_keys_are_those_that_the_screen_beneath_describes_and_offers():
    async with help_shown((200, 50)) as client:
        words = " ".join(client.text.split())
        assert "f Fire" in words
        assert "x y A hidden key, with [bold]words[/ to wrap" in words
        assert "esc q Go back" in words
        assert "ndocumented" not in words
        assert "navailable" not in words


async def test_tab_swaps_the_rules_for_the_keys_on_a_narrow_screen():
    async with help_shown((40, 20)) as client:
        assert "Go back" not in client.text
        await client.press("tab")
        assert "Go back" in client.text
        assert "The aim" not in client.text
        assert "tab rules" in client.lines[-1]
        await client.resize(80, 24)
        assert "Go back" in client.text
        assert "The aim" in client.text


@pytest.mark.parametrize("key", ["?", "escape", "q", "enter"])
async def test_closing(key):
    async with help_shown() as client:
        assert "Beneath" not in client.text
        await client.press(key)
        assert "Beneath" in client.text


async def test_closing_in_the_middle_of_a_scroll():
    async with help_shown() as client:
        app = client.listener
        rules = app.screen.query_one("#rules")
        # So the scroll outlasts the closing, as one of a single frame only sometimes does.
        app.animation_level = "full"
        app.call(lambda: app.animator.animate(rules, "scroll_y", 1.0, duration=5))
        app.call(app.screen.close)
        await client.sees("Beneath")
        await asyncio.wait_for(app.animator.wait_for_idle(), 3)
        assert not app.closing
