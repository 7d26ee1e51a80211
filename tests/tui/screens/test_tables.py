"""A table scrolls under its heading, and other players' changes to it are cheap."""

import asyncio

import pytest

from sshgame import tui
from sshgame.tui.screens.base import BACK, Page
from sshgame.tui.widgets import Column, Table
from tests.support.tui.client import Client

COLUMNS = [Column("Ship", stretches=True), Column("Guns", "right")]


class Fleet(Page):
    BINDINGS = [BACK]

    def compose(self):
        yield Table()

    def on_mount(self):
        self.show(guns=10)

    def show(self, guns):
        rows = [[f"Sloop {number:02}", str(guns)] for number in range(60)]
        self.query_one(Table).show(COLUMNS, rows)


@pytest.fixture
async def client():
    client = Client()
    client.task = asyncio.create_task(tui.show(client, Fleet))
    await client.sees("▸Sloop 00")
    yield client
    client.send("q")
    assert await client.task


async def test_the_heading_stays_and_never_hides_the_cursor(client):
    await client.press("end", "down")
    assert "▸Sloop 59" in client.text
    await client.press(*["up"] * 30)
    assert "Guns" in client.lines[1]
    assert "▸Sloop 29" in client.lines[2]
    await client.click(*client.find("Sloop 33"))
    assert "▸Sloop 33" in client.text
    await client.press("pageup", "pageup", "up")
    assert "▸Sloop 00" in client.lines[2]


async def test_new_values_are_shown_in_place_without_the_compositor(client, monkeypatch):
    await client.press("end")
    app, composed = client.listener, []
    monkeypatch.setattr(app.output, "copy_composed", lambda *frame: composed.append(frame))
    before, values = client.text, range(70, 80)
    for guns in values:
        app.call(app.screen.show, guns)
        await client.sees(str(guns))
        assert client.text == before.replace("10", str(guns))
    # A frame of the scrolling may still have been on its way.
    assert len(composed) < len(values) / 2
