"""A widget is freed once Textual has done with it, whenever it was removed."""

import asyncio
import sys

import pytest
from textual.containers import Vertical
from textual.widgets import Label

from sshgame.config import Limits
from sshgame.tui.connection import prepare
from sshgame.tui.drawing import TEXT
from sshgame.tui.host.client_app import ClientApp
from sshgame.tui.host.client_screen import ClientScreen
from sshgame.tui.host.output.strips import strip_of
from sshgame.tui.themes import DEFAULT_PALETTE
from tests.support.tui.client import Client


class TwoLabels(ClientScreen):
    def compose(self):
        yield Vertical(Label("Going"), id="going")
        yield Label("Staying")


class BusyAddress:
    """Every turn comes late, and something else happens just before one of them."""

    def __init__(self):
        self.turns, self.interruptions = 0, {}

    def call_in_turn(self, callback):
        asyncio.get_running_loop().call_soon(self._run, callback)

    def _run(self, callback):
        self.turns += 1
        self.interruptions.pop(self.turns, lambda: None)()
        callback()

    def charge(self, seconds):
        pass


@pytest.mark.parametrize("turn", [1, 2, 3])
async def test_a_widget_may_be_removed_while_a_key_waits_for_its_turn(turn):
    prepare()
    client, share = Client(), BusyAddress()
    app = ClientApp(client, Limits(), TwoLabels, share=share)
    client.task = asyncio.create_task(app.serve())
    await client.sees("Going")
    going = app.screen.query_one("#going")

    share.interruptions[share.turns + turn] = lambda: app.call(going.remove)
    client.send("x")
    await client.until(lambda: not vars(going) and client.idle)
    assert client.text.split() == ["Staying"]
    app.stop()
    assert await client.task


def test_a_row_that_the_compositor_has_cut_needs_no_collection():
    strip = strip_of(DEFAULT_PALETTE, "ahoy", TEXT.code * 4)
    references = sys.getrefcount(strip)
    assert [part.text for part in strip.divide([1, 4])] == ["a", "hoy"]
    assert [part.text for part in strip.divide([4])] == ["ahoy"]
    assert sys.getrefcount(strip) == references
