"""Players at in-memory terminals, each running the real app on a `World`."""

import asyncio

from sshgame import tui
from sshgame.backend.accounts.visitor import FrontEnd, Visitor
from tests.support.backend import World, key_of
from tests.support.migrated import open_migrated
from tests.support.simulated_time import come_to_rest
from tests.support.tui.client import Client


class Screens:
    """An async context manager. It fails the test if any app crashed."""

    def __init__(self, folder, **world):
        folder.mkdir(exist_ok=True)
        self.world = World(lambda: open_migrated(folder / "games.sqlite3"), **world)
        self.clients = []

    async def __aenter__(self):
        await self.world.start()
        return self

    async def __aexit__(self, *_):
        self.world.backend.end_sessions()
        # After a failure pytest's own time limit is off, and an app may never end.
        ended = asyncio.gather(*(client.task for client in self.clients))
        await asyncio.wait_for(asyncio.shield(ended), 30)
        await self.world.stop()
        assert tui.APOLOGY not in [client.session.end_reason for client in self.clients]

    async def connect(self, name=None, client=None, *, resume_code=None, **start):
        """As the account with this name, or as a guest. `start` is `join=` or `watch=`."""
        client = client or Client()
        key = key_of(name) if name else None
        visitor = Visitor(FrontEnd.SCREEN, "127.0.0.1", key, name or "play", resume_code)
        client.session = await self.world.backend.enter(visitor)
        client.task = asyncio.create_task(tui.run(client, client.session, **start))
        self.clients.append(client)
        await client.until(lambda: client.writes and client.listener)
        await client.settle()
        return client

    async def settle(self):
        """Wait until every action is stored, and shown on every screen."""
        while True:
            for client in self.clients:
                await client.settle()
            await self.world.settle()
            await come_to_rest()
            if all(client.idle for client in self.clients):
                return

    async def press(self, client, *keys):
        """Wait after each key for all that it sets off."""
        for key in keys:
            await client.press(key)
            await self.settle()
