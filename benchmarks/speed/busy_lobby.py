"""A full lobby, in which people arrive and talk."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from functools import partial

from benchmarks.speed import servers
from benchmarks.speed.client import ENTER, LOBBY, Client, in_the_lobby, sleep_until
from benchmarks.speed.duel import in_matches, play
from benchmarks.speed.report import Row, at_most, ms, p99
from benchmarks.speed.servers import Running
from tests.support.openssh import Light

PER_SECOND, SPEAKERS, PLAYERS = 5, 25, 20
IDLE_SECONDS = 5


async def _visit(server: Running, _number: int) -> None:
    client = await Client().open(server, LOBBY)
    client.send(ENTER)
    await asyncio.sleep(0.5)
    client.close()


async def _say(speakers: Sequence[Light], number: int) -> None:
    speaker = speakers[number % len(speakers)]
    speaker.send({"type": "say", "text": f"Line {number}: is anyone up for Salvo at noon?"})
    await speaker.expect("said")


async def _steadily(event: Callable[[int], Awaitable[None]], count: int) -> None:
    async def when_due(number: int) -> None:
        await sleep_until(start + number / PER_SECOND)
        await event(number)

    start = time.perf_counter()
    await asyncio.gather(*map(when_due, range(count)))


async def _until_quiet(clients: Sequence[Client]) -> None:
    """Repaints are paced, so the last of them comes long after the change."""
    async with asyncio.timeout(600):
        while time.perf_counter() - max(client.last_byte for client in clients) < 5:
            await asyncio.sleep(1)


async def lobby(players: int = 500, seconds: int = 10) -> AsyncIterator[Row]:
    """Each second five people arrive, seek and leave; or five lines are said; or some of each."""
    title, events = f"With {players:,} in the lobby", PER_SECOND * seconds
    with servers.game(settings={"clocks": ["15+10"]}) as server:
        async with AsyncExitStack() as stack:
            opening = (Light(server, user="guest") for _ in range(SPEAKERS))
            speakers = [await stack.enter_async_context(each) for each in opening]
            visit, say = partial(_visit, server), partial(_say, speakers)
            idlers = await in_the_lobby(server, players)
            # One in twenty reads the talk on its own page.
            for reader in idlers[::20]:
                reader.send(b"t")
                await reader.sees("Say something")
            await _until_quiet(idlers)
            for name, event in (("visitor", visit), ("line of talk", say)):
                before = server.cpu()
                await _steadily(event, events)
                yield Row(f"{title}: CPU for a {name}", ms((server.cpu() - before) / events))
            duels = await in_matches([server], PLAYERS)
            both = _steadily(lambda number: (visit if number % 2 else say)(number), events)
            (keys, _), _ = await asyncio.gather(play(duels, seconds, key_every=0.5), both)
            yield at_most(f"{title}: a player's key meanwhile, p99", p99(keys), 0.05)
            await say(events)
            await asyncio.gather(*(idler.sees(f"Line {events}:") for idler in idlers))
            await _until_quiet(idlers)
            received = sum(idler.received for idler in idlers)
            await asyncio.sleep(IDLE_SECONDS)
            sent = sum(idler.received for idler in idlers) - received
            yield Row(f"{title}: bytes to all in {IDLE_SECONDS} quiet s", str(sent), "0", not sent)
            for each in (*idlers, *duels):
                each.close()
