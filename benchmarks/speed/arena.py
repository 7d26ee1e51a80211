"""A full arena: its start, and then its matches as they end and begin."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress
from random import Random

import asyncssh

from benchmarks.speed import servers
from benchmarks.speed.client import (
    BATTLE,
    ENTER,
    ESCAPE,
    FLEET,
    PLACING,
    Client,
    a_few_at_a_time,
    sleep_until,
)
from benchmarks.speed.duel import Gunner, in_matches, play
from benchmarks.speed.report import Row, at_most, ms, p99
from tests.support.openssh import ENTER_GAP, Light

NAME = "Benchmark"
KEY_EVERY = 4
LONGEST_MATCH = 40
"""Seconds. Nobody fires, so they must resign before the first move is overdue."""


async def _organise(organiser: Light) -> str:
    organiser.send({"type": "organise", "format": "arena", "name": NAME, "game": "battleship"})
    return (await organiser.expect("competition"))["code"]


def _api(server: servers.Running) -> Light:
    return Light(server, key=asyncssh.generate_private_key("ssh-ed25519"))


async def _bots(players: int) -> float:
    """Return the seconds from `start` until the last has its match."""
    with servers.game() as server:
        async with AsyncExitStack() as stack:
            bots = [await stack.enter_async_context(_api(server)) for _ in range(players)]
            code = await _organise(bots[0])
            for bot in bots:
                bot.send({"type": "enter", "code": code})
                await bot.expect("competition")
            began = time.perf_counter()
            bots[0].send({"type": "start", "code": code})
            await asyncio.gather(*(bot.expect("view") for bot in bots))
            return time.perf_counter() - began


async def _play_one_match(client: Client, random: Random, keys: list[float]) -> None:
    await client.sees(PLACING)
    await asyncio.sleep(ENTER_GAP + 3 * random.random())
    client.send(ENTER)
    await client.sees(BATTLE)
    await client.until(lambda: not client.shows("The battle begins"))
    gunner, due = Gunner(client, random), time.perf_counter() + KEY_EVERY * random.random()
    resign_at = due + random.uniform(0.25, 0.9) * LONGEST_MATCH

    async def press_keys_then_resign(due: float) -> None:
        while due < resign_at:
            since = await sleep_until(due)
            keys.append(await gunner.press_arrow() - since)
            due += KEY_EVERY
        for typed, words in ((ESCAPE, "Resign"), (b"r", "No, go back")):
            client.send(typed)
            await client.sees(words)
        client.send(b"y")

    pressing = asyncio.create_task(press_keys_then_resign(due))
    try:
        while not client.shows("resigned"):
            with suppress(TimeoutError):
                await client.sees("resigned")
    finally:
        pressing.cancel()


async def _play(client: Client, random: Random, keys: list[float]) -> None:
    while True:
        await _play_one_match(client, random, keys)


async def arena(players: int = 200, seconds: int = 60) -> AsyncIterator[Row]:
    players -= players % 2
    yield at_most(f"An arena of {players} bots: all have their match", await _bots(players), 1)
    title, random = f"An arena of {players} screens", Random(1)
    keys: list[float] = []
    with servers.game(settings={"clocks": ["15+10"]}) as server:
        outsiders = await in_matches([server], 4)
        async with _api(server) as organiser:
            code = await _organise(organiser)
            entering = (Client().open(server, NAME, f"enter {code}") for _ in range(players))
            clients = await a_few_at_a_time(entering)
            await asyncio.sleep(10)
            meanwhile = asyncio.create_task(play(outsiders, 5, key_every=0.2))
            await asyncio.sleep(0.5)
            began, cpu = time.perf_counter(), server.cpu()
            organiser.send({"type": "start", "code": code})
            shown = await asyncio.gather(*(client.sees(FLEET) for client in clients))
            first, last = min(shown) - began, max(shown) - began
            result = f"{ms(last)} (the first {ms(first)}), using {ms(server.cpu() - cpu)} of CPU"
            yield Row(f"{title}: all show their match", result, "≤ 3 s", last <= 3)
            yield Row(
                f"{title}: another player's key meanwhile, p99", ms(p99((await meanwhile)[0]))
            )
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds) as limit:
                    await asyncio.gather(*(_play(client, random, keys) for client in clients))
            assert limit.expired(), "A client waited in vain."
            organiser.send({"type": "standings", "code": code})
            await organiser.expect("competition")
            standings = (await organiser.expect("competition"))["standings"]
        for each in (*clients, *outsiders):
            each.close()
    ended = sum(row["played"] for row in standings) // 2
    yield at_most(f"{title}: key while {ended} matches end and begin, p99", p99(keys), 0.05)
