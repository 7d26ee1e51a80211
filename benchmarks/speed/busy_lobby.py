"""A full lobby, in which people arrive and talk."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from functools import partial
from typing import NamedTuple

from benchmarks.speed import servers
from benchmarks.speed.client import ENTER, LOBBY, Client, in_the_lobby, sleep_until
from benchmarks.speed.crowd import FEW, FLAT, MANY
from benchmarks.speed.duel import in_matches, play
from benchmarks.speed.report import Row, at_most, kb, ms, p99
from benchmarks.speed.servers import Running
from benchmarks.speed.sizes import scaled
from tests.support.openssh import Light

PER_SECOND, SECONDS, SPEAKERS, PLAYERS = 5, 20, 25, 20
EVENTS = PER_SECOND * SECONDS
IDLE_SECONDS = 10
QUIET_SHARE_OF_CORE = 0.08
"""Keeping 2,000 connections alive takes about half of this."""


class Figures(NamedTuple):
    memory: float
    cpu_per_arrival: float
    cpu_per_line: float
    key_p99: float
    idle_bytes: int


async def _visit(server: Running, _number: int) -> None:
    client = await Client().open(server, LOBBY)
    client.send(ENTER)
    await asyncio.sleep(0.5)
    client.close()


async def _say(speakers: Sequence[Light], number: int) -> None:
    speaker = speakers[number % len(speakers)]
    speaker.send({"type": "say", "text": f"Line {number}: is anyone up for Salvo at noon?"})
    await speaker.expect("said")


async def _steadily(event: Callable[[int], Awaitable[None]]) -> None:
    async def when_due(number: int) -> None:
        await sleep_until(start + number / PER_SECOND)
        await event(number)

    start = time.perf_counter()
    await asyncio.gather(*map(when_due, range(EVENTS)))


async def _until_quiet(server: Running, clients: Sequence[Client]) -> None:
    """Repaints are paced, so the last of them comes long after the change."""
    async with asyncio.timeout(600):
        while True:
            before = server.cpu()
            await asyncio.sleep(2)
            last_byte = max(client.last_byte for client in clients)
            if (
                time.perf_counter() - last_byte > 5
                and server.cpu() - before < 2 * QUIET_SHARE_OF_CORE
            ):
                return


async def _measure(visitors: int) -> Figures:
    with servers.game(settings={"clocks": ["15+10"]}) as server:
        async with AsyncExitStack() as stack:
            opening = (Light(server, user="guest") for _ in range(SPEAKERS))
            speakers = [await stack.enter_async_context(each) for each in opening]
            visit, say = partial(_visit, server), partial(_say, speakers)
            empty = server.memory()
            idlers = await in_the_lobby(server, visitors)
            await _until_quiet(server, idlers)
            memory = (server.memory() - empty) / visitors
            # One in twenty reads the talk on its own page.
            for reader in idlers[::20]:
                reader.send(b"t")
                await reader.sees("Say something")
            cpu = []
            for event in (visit, say):
                before = server.cpu()
                await _steadily(event)
                cpu.append((server.cpu() - before) / EVENTS)
            duels = await in_matches([server], PLAYERS)
            both = _steadily(lambda number: (visit if number % 2 else say)(number))
            (keys, _), _ = await asyncio.gather(play(duels, SECONDS, key_every=0.5), both)
            await _until_quiet(server, idlers)
            assert all(idler.shows(f"Line {EVENTS - 2}:") for idler in idlers)
            received = sum(idler.received for idler in idlers)
            await asyncio.sleep(IDLE_SECONDS)
            idle_bytes = sum(idler.received for idler in idlers) - received
            for each in (*idlers, *duels):
                each.close()
    return Figures(memory, cpu[0], cpu[1], p99(keys), idle_bytes)


async def lobby() -> AsyncIterator[Row]:
    """Each second five people arrive, seek and leave; or five lines are said; or some of each."""
    sizes = scaled(FEW), scaled(MANY)
    few, many = [await _measure(size) for size in sizes]

    def at_both(small: str, large: str) -> str:
        return f"{small} at {sizes[0]}, {large} at {sizes[1]:,}"

    for event, small, large in (
        ("visitor", few.cpu_per_arrival, many.cpu_per_arrival),
        ("line of talk", few.cpu_per_line, many.cpu_per_line),
    ):
        result = at_both(ms(small), ms(large))
        yield Row(f"In the lobby: CPU per {event}", result, "flat", large <= small * FLAT)
    met = many.memory <= min(few.memory * FLAT, 550e3)
    result = at_both(kb(few.memory), kb(many.memory))
    yield Row("In the lobby: memory per player", result, "flat, ≤ 550 KB", met)
    yield at_most(f"Beside {sizes[1]:,} in a busy lobby: a player's key, p99", many.key_p99, 0.05)
    measure = f"Bytes to all of them in {IDLE_SECONDS} s, once it is quiet"
    yield Row(measure, str(many.idle_bytes), "0", not many.idle_bytes)
