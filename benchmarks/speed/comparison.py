"""What one key, one connection and one player cost, beside the floor and the peer."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from statistics import mean, median

import asyncssh

from benchmarks.speed import servers
from benchmarks.speed.client import (
    BATTLE,
    LEFT,
    LOBBY,
    RIGHT,
    Client,
    a_few_at_a_time,
    in_the_lobby,
    sleep_until,
)
from benchmarks.speed.duel import in_matches
from benchmarks.speed.report import Row, kb, ms
from benchmarks.speed.servers import Running

KEY_EVERY = 0.05
WARMING_UP = 10
"""The first players pay for what is loaded or cached once, and are not counted."""
OURS = "sshgame"

Costs = dict[str, float]


async def _of_each(measure: Callable[[Running, bool], Awaitable[Costs]]) -> dict[str, Costs]:
    starts = {OURS: servers.game, "floor": servers.floor}
    if servers.peer_version():
        starts["peer"] = servers.peer
    found = {}
    for name, start in starts.items():
        with start() as server:
            found[name] = await measure(server, name == OURS)
    return found


def _row(
    measure: str, found: dict[str, Costs], cost: str, show: Callable[[float], str], **bounds: float
) -> Row:
    value = found[OURS][cost]
    others = {name: costs[cost] for name, costs in found.items() if name != OURS}
    beside = "; ".join(f"{name} {show(each)}, {value / each:.2f}x" for name, each in others.items())
    target = ", ".join(f"≤ {bound:g}x {name}" for name, bound in bounds.items())
    met = all(value <= bounds[name] * each for name, each in others.items() if name in bounds)
    return Row(measure, f"{show(value)} ({beside})", target, met)


async def _at_the_boards(server: Running, count: int, ours: bool) -> list[Client]:
    if ours:
        return [g.client for duel in await in_matches([server], count) for g in duel.gunners]
    return await a_few_at_a_time(Client().open(server, BATTLE) for _ in range(count))


async def _type(client: Client, start: float, seconds: float) -> list[float]:
    """Whatever arrives before the next key counts as this one's answer."""
    delays = []
    await sleep_until(start)
    for number in range(1, round(seconds / KEY_EVERY) + 1):
        before, sent = client.received, time.perf_counter()
        client.send(RIGHT if number % 2 else LEFT)
        await client.until(lambda: client.received > before)  # noqa: B023 - awaited at once
        await sleep_until(start + number * KEY_EVERY)
        delays.append(client.last_byte - sent)
    return delays


async def keys(players: int = 10, seconds: int = 15) -> AsyncIterator[Row]:
    async def measure(server: Running, ours: bool) -> Costs:
        clients = await _at_the_boards(server, players, ours)
        await asyncio.sleep(1)
        cpu, received = server.cpu(), sum(client.received for client in clients)
        now, gap = time.perf_counter(), KEY_EVERY / players
        typing = (_type(client, now + n * gap, seconds) for n, client in enumerate(clients))
        delays = [delay for each in await asyncio.gather(*typing) for delay in each]
        cpu, received = server.cpu() - cpu, sum(client.received for client in clients) - received
        for client in clients:
            client.close()
        return {"cpu": cpu / len(delays), "delay": median(delays), "bytes": received / len(delays)}

    version = servers.peer_version()
    yield Row("The peer", f"Bubble Tea {version}" if version else "skipped: see peer/main.go")
    found = await _of_each(measure)
    yield _row("Server CPU for a cursor key", found, "cpu", ms, peer=0.5)
    yield _row("From a key to the last byte of its answer, median", found, "delay", ms)
    yield _row("Bytes for a cursor key", found, "bytes", "{:.0f}".format)


async def _connection_cpu(server: Running, key: asyncssh.SSHKey | None, screen: str) -> float:
    cpu = server.cpu()
    client = await Client(key).open(server, screen)
    await asyncio.sleep(0.01)
    cpu = server.cpu() - cpu
    client.close()
    await asyncio.sleep(0.03)
    return cpu


async def _lobby_memory(players: int) -> float:
    with servers.game() as server:
        clients = await in_the_lobby(server, WARMING_UP)
        memory = server.memory()
        clients += await in_the_lobby(server, players)
        await asyncio.sleep(1)
        memory = server.memory() - memory
        for client in clients:
            client.close()
    return memory / players


async def arrivals(players: int = 200, seconds: int = 0) -> AsyncIterator[Row]:
    """It lasts as long as the players take to arrive."""

    async def measure(server: Running, ours: bool) -> Costs:
        first = await _at_the_boards(server, WARMING_UP, ours)
        cpu, memory = server.cpu(), server.memory()
        clients = await _at_the_boards(server, players, ours)
        cpu = server.cpu() - cpu
        await asyncio.sleep(1)
        memory = server.memory() - memory
        for client in (*first, *clients):
            client.close()
        await asyncio.sleep(2)
        resuming = mean([await _connection_cpu(server, each.key, BATTLE) for each in clients])
        first_screen = LOBBY if ours else BATTLE
        arriving = mean([await _connection_cpu(server, None, first_screen) for _ in clients])
        return {
            "lobby": arriving,
            # The first screen of the floor and of the peer is their battle.
            "battle": cpu / len(clients) if ours else arriving,
            "resuming": resuming,
            "memory": memory / len(clients),
        }

    found = await _of_each(measure)
    yield _row("Server CPU from connecting to the lobby", found, "lobby", ms, floor=4)
    yield _row("Server CPU from connecting to the first shot", found, "battle", ms, floor=12)
    yield _row("Server CPU from connecting to a resumed match", found, "resuming", ms)
    yield _row("Memory for a player in a match", found, "memory", kb, peer=2)
    memory = await _lobby_memory(players)
    yield Row("Memory for a player in the lobby", kb(memory), "≤ 350 KB", memory <= 350e3)
