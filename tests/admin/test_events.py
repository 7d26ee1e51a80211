import asyncio
import json
import logging
from functools import partial

import pytest

from sshgame.config import StateFolder
from sshgame.installation.admin_client import AdminError, follow_events
from sshgame.server import events
from sshgame.server.admin_socket import admin_socket
from tests.support.backend import World

log = logging.getLogger("sshgame.test")


@pytest.fixture
async def state(tmp_path, open_sqlite):
    state, world = StateFolder(tmp_path), await World(open_sqlite).start()
    state.prepare()
    async with admin_socket(world.backend, state, {"about": partial(asyncio.sleep, 0)}):
        yield state
    await world.stop()


async def read(lines):
    return json.loads(await asyncio.to_thread(next, lines))


async def test_every_worker_is_followed_until_the_last_has_stopped(state):
    lines = follow_events(state)
    async with events.event_socket(state):
        assert (await read(lines))["event"] == "following"
        async with events.event_socket(state):
            assert (await read(lines))["event"] == "following"
            log.warning("said", extra={"fields": {"text": "a\nb\x1b"}})
            assert [(await read(lines))["text"] for _ in range(2)] == ["a\nb\x1b"] * 2
    with pytest.raises(AdminError, match="has stopped"):
        await read(lines)


async def test_followers_are_bounded_and_a_slow_one_is_told(state, monkeypatch):
    monkeypatch.setattr(events, "MOST_FOLLOWERS", 1)
    monkeypatch.setattr(events, "MOST_UNREAD_BYTES", 1000)
    async with events.event_socket(state):
        lines = follow_events(state)
        await read(lines)
        with pytest.raises(AdminError, match="Too many"):
            await read(follow_events(state))
        for _ in range(2000):
            log.warning("said", extra={"fields": {"text": "x" * 400}})
        with pytest.raises(AdminError, match="too slowly"):
            await asyncio.to_thread(list, lines)
