"""The longest that the loop stands still, and whether memory stays level over a long run."""

import asyncio
import time
from collections.abc import AsyncIterator
from random import Random

from benchmarks.speed import servers
from benchmarks.speed.client import ESCAPE, LOBBY, Client
from benchmarks.speed.duel import Duel, in_matches, play
from benchmarks.speed.pages import PAGES
from benchmarks.speed.report import Row, mb, ms
from benchmarks.speed.servers import Running

CROWD, CROWD_SECONDS = 1000, 45
RESIDENTS, VISITING_PAIRS, SOAK_MINUTES, SETTLING_MINUTES = 200, 3, 20, 5


async def pauses() -> AsyncIterator[Row]:
    with servers.instrumented() as (server, ask):
        duels = await in_matches([server], CROWD)
        ask()
        await play(duels, CROWD_SECONDS)
        found, forced = ask(), ask(collect=True)
        for duel in duels:
            duel.close()
    result = (
        f"{ms(found['longest_turn'])}, with {found['full_collections']} full collections "
        f"(one that is forced takes {ms(forced['longest_collection'])})"
    )
    measure = f"The longest pause of the loop with {CROWD:,} players"
    yield Row(measure, result, "≤ 50 ms", found["longest_turn"] <= 0.05)


async def _visit_in_pairs(server: Running, queue: asyncio.Lock, until: float) -> int:
    """Two arrive, open a page, play a little, end the match and leave. Return how many came."""
    random, visitors = Random(1), 0
    while time.monotonic() < until:
        both = [await Client().open(server, LOBBY) for _ in range(2)]
        for client in both:
            client.send(random.choice([keys for keys, _ in PAGES.values()]))
            await client.until(lambda client=client: not client.shows("enter play"))
            client.send(ESCAPE)
            await client.sees("enter play")
        duel = await Duel.begin(*both, queue, random)
        await duel.resign()
        duel.close()
        visitors += 2
    return visitors


async def soak() -> AsyncIterator[Row]:
    """The residents keep the heap too large for a full collection to be quick."""
    with servers.instrumented() as (server, ask):
        residents = [await Client().open(server, LOBBY) for _ in range(RESIDENTS)]
        queue, memory, visitors = asyncio.Lock(), [], 0
        for minutes in (SETTLING_MINUTES, SOAK_MINUTES - SETTLING_MINUTES):
            until = time.monotonic() + 60 * minutes
            pairs = (_visit_in_pairs(server, queue, until) for _ in range(VISITING_PAIRS))
            visitors += sum(await asyncio.gather(*pairs))
            memory.append(server.memory())
        full = ask()["full_collections"]
        for resident in residents:
            resident.close()
    result = (
        f"{mb(memory[0])} after {SETTLING_MINUTES} minutes, {mb(memory[1])} at the end; "
        f"{visitors:,} visitors, {full} full collections"
    )
    measure = f"{SOAK_MINUTES} minutes of coming and going beside {RESIDENTS} who stay"
    yield Row(measure, result, "within 10%", memory[1] <= 1.1 * memory[0])
