"""Driving a player's app with Textual's own `Pilot`."""

from contextlib import asynccontextmanager

from sshgame.tui.connection import prepare
from sshgame.tui.game_app import GameApp
from tests.support.tui.client import Client


@asynccontextmanager
async def piloted(session, size=(80, 24)):
    """Yields the pilot. `pilot.app.channel.text` is what the player sees."""
    prepare()
    app = GameApp(Client(size), session)
    async with app.run_test(size=size, headless=False) as pilot:
        await app.channel.settle()
        yield pilot
        assert not app.closing, "The app has crashed or quit."
        app.context.closing = True
