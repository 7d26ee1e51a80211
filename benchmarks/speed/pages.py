"""What it costs to open each page from the lobby."""

import asyncio
from collections.abc import AsyncIterator
from statistics import median

from benchmarks.speed import servers
from benchmarks.speed.client import ESCAPE, LOBBY, Client, in_the_lobby
from benchmarks.speed.duel import in_matches
from benchmarks.speed.report import Row, kb, ms
from benchmarks.speed.servers import Running

READERS, FINISHED_MATCHES = 30, 20
# The keys, and words that show only once the page is complete.
PAGES = {
    "help": (b"?", "The aim"),
    "leaderboard": (b"b", "Nobody is ranked"),
    "replays": (b"rw", "Battleship"),
    "profile": (b"p", "Not played yet"),
    "account": (b"a", "Blocked players"),
    "play the computer": (b"c", "Level"),
    "people": (b"m", "Now"),
    "talk": (b"t", "Nothing has been said"),
    "daily puzzle": (b"d", "Nobody has a time"),
    "competitions": (b"v", "No arena or league"),
    "watch": (b"w", "No public match"),
}


async def _finish_some_matches(server: Running) -> None:
    for duel in await in_matches([server], 2 * FINISHED_MATCHES):
        await duel.resign()
        duel.close()


async def _open(client: Client, keys: bytes, words: str) -> None:
    client.send(keys)
    await client.until(lambda: client.shows(words) and not client.shows("enter play"))
    await asyncio.sleep(0.02)


async def _close(client: Client) -> None:
    client.send(ESCAPE)
    await client.until(lambda: client.shows(LOBBY) and client.shows("enter play"))
    await asyncio.sleep(0.02)


async def pages() -> AsyncIterator[Row]:
    """CPU is the median. Memory is counted with all the readers on the page at once."""
    for name, (keys, words) in PAGES.items():
        with servers.instrumented() as (server, ask):
            if name == "replays":
                await _finish_some_matches(server)
            first, *readers = await in_the_lobby(server, READERS + 1)
            await _open(first, keys, words)
            memory, cpu = server.memory(), []
            for reader in readers:
                before = server.cpu()
                await _open(reader, keys, words)
                cpu.append(server.cpu() - before)
            memory = (server.memory() - memory) / READERS
            turns = []
            for reader in readers[:9]:
                await _close(reader)
                ask()
                await _open(reader, keys, words)
                turns.append(ask()["longest_turn"])
            for client in (first, *readers):
                client.close()
        result = f"{ms(median(cpu))}, {kb(memory)}, longest turn {ms(median(turns))}"
        met = median(cpu) <= 0.08 and memory <= 1e6 and median(turns) <= 0.01
        yield Row(f"Opening a page: {name}", result, "≤ 80 ms, 1 MB, 10 ms", met)
