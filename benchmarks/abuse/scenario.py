"""What a scenario is, and what its clients have in common."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.servers import Running
from tests.support.backend import World
from tests.support.openssh import asyncssh

ONE_ADDRESS, ANOTHER_ADDRESS = "127.0.0.2", "127.0.0.3"
"""Honest players are at 127.0.0.1 and ANOTHER_ADDRESS, which are exempt and so count apart."""


class Setup(NamedTuple):
    server: Running
    database: Path
    log: Path
    seconds: float
    of_each: int
    prepared: list[str]
    """What the scenario's `prepare` returned."""


class Finding(NamedTuple):
    text: str
    met: bool = True


async def _nothing(_world: World) -> list[str]:
    return []


class Scenario(NamedTuple):
    run: Callable[[Setup], Coroutine[None, None, Finding]]
    """In a process of its own, for about `Setup.seconds`."""
    prepare: Callable[[World], Awaitable[list[str]]] = _nothing
    """Fills the database before the server starts."""

    def run_clients(self, setup: Setup) -> Finding:
        return asyncio.run(self.run(setup))


async def repeat_for(seconds: float, clients: list[Callable[[], Awaitable[None]]]) -> None:
    """Run them all at once. Each begins again when it ends, a second later if it was cut off."""

    async def again_and_again(client: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await client()
            except (OSError, EOFError, asyncssh.Error):
                await asyncio.sleep(1)

    tasks = {asyncio.create_task(again_and_again(client)) for client in clients}
    failed, running = await asyncio.wait(tasks, timeout=seconds, return_when="FIRST_EXCEPTION")
    # Before Python 3.12, wait_for loses a cancellation that comes together with its result.
    while running:
        for task in running:
            task.cancel()
        _, running = await asyncio.wait(running, timeout=0.1)
    for task in failed:
        task.result()
