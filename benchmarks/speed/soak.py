"""Whether memory stays level while players come and go."""

import asyncio
import time
from collections.abc import AsyncIterator
from random import Random

from benchmarks.speed import servers
from benchmarks.speed.client import ESCAPE, LOBBY, Client, in_the_lobby
from benchmarks.speed.duel import Duel
from benchmarks.speed.report import Row, mb
from benchmarks.speed.servers import Running

VISITING_PAIRS = 8
PAGE_KEYS = [bytes([key]) for key in b"?brpacmtdvw"]


async def _visit_in_pairs(server: Running, queue: asyncio.Lock, seed: int, until: float) -> int:
    """Two arrive, open a page, play a little, end the match and leave. Return how many came."""
    random, visitors = Random(seed), 0
    while time.monotonic() < until:
        both = [await Client().open(server, LOBBY) for _ in range(2)]
        for client in both:
            client.send(random.choice(PAGE_KEYS))
            await client.until(lambda client=client: not client.shows("enter play"))
            client.send(ESCAPE)
            await client.sees("enter play")
        duel = await Duel.begin(*both, queue, random)
        await duel.resign()
        duel.close()
        visitors += 2
    return visitors


async def soak(players: int = 200, seconds: int = 1200) -> AsyncIterator[Row]:
    """Those who stay keep the heap too large for a full collection to be quick."""
    settling = seconds // 4
    with servers.instrumented() as (server, ask):
        residents = await in_the_lobby(server, players)
        queue, memory, visitors = asyncio.Lock(), [], 0
        for period in (settling, seconds - settling):
            until = time.monotonic() + period
            pairs = (_visit_in_pairs(server, queue, n, until) for n in range(VISITING_PAIRS))
            visitors += sum(await asyncio.gather(*pairs))
            memory.append(server.memory())
        full = ask()["full_collections"]
        for resident in residents:
            resident.close()
        await asyncio.sleep(3)
        apps = ask(collect=True)["apps"]
    result = (
        f"{mb(memory[0])} after {settling} s, {mb(memory[1])} at the end; "
        f"{visitors:,} visitors, {full} full collections"
    )
    measure = f"{seconds:,} s of coming and going beside {players} who stay"
    yield Row(measure, result, "within 10%", memory[1] <= 1.1 * memory[0])
    yield Row("Apps left in memory once all have gone", str(apps), "0", not apps)
