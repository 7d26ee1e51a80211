"""Keys and frames wait until a new screen is whole, whenever it is opened."""

import asyncio

import pytest
from textual.widgets import Label

from sshgame.config import Limits
from sshgame.tui.host import ClientApp, ClientScreen
from sshgame.tui.host.input.meter import WholeLoop
from tests.support.tui.client import Client


class Labelled(ClientScreen):
    def __init__(self, text="First"):
        super().__init__()
        self.text = text

    def compose(self):
        yield Label(self.text)


class Interrupting(WholeLoop):
    """Opens a screen while the app waits for one of its turns, as a finished job may."""

    app, turns_left = None, None

    def call_in_turn(self, callback):
        if self.turns_left == 0:
            self.app.call(lambda: self.app.push_screen(Labelled("Second")))
        if self.turns_left is not None:
            self.turns_left -= 1
        callback()


@pytest.mark.parametrize("turn", range(3))
async def test_a_screen_opened_in_any_turn_is_shown_before_the_app_is_idle(turn):
    client, share = Client(), Interrupting()
    app = share.app = ClientApp(client, Limits(), Labelled, share=share)
    client.task = asyncio.create_task(app.serve())
    await client.sees("First")
    share.turns_left = turn
    await client.press("x")
    shown = client.text
    app.stop()
    await client.task
    assert "Second" in shown
