"""What one key, one connection and one player cost, beside the floor and the peer."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager
from statistics import mean, median
from typing import NamedTuple

import asyncssh

from benchmarks.speed import servers
from benchmarks.speed.client import (
    BATTLE,
    LEFT,
    LOBBY,
    RIGHT,
    Client,
    a_few_at_a_time,
    sleep_until,
)
from benchmarks.speed.duel import in_matches
from benchmarks.speed.report import Row, kb, mb, ms
from benchmarks.speed.servers import Running

TYPISTS, KEYS_EACH, KEY_EVERY = 10, 300, 0.05
CONNECTIONS, RESIDENTS = 200, 200


class Costs(NamedTuple):
    key_cpu: float
    key_delay: float
    key_bytes: float
    connection_cpu: float
    resuming_cpu: float
    player_memory: float


async def _at_the_boards(server: Running, count: int, ours: bool) -> list[Client]:
    if ours:
        return [g.client for duel in await in_matches([server], count) for g in duel.gunners]
    return await a_few_at_a_time(Client().open(server, BATTLE) for _ in range(count))


async def _type(client: Client, start: float) -> list[float]:
    """Whatever arrives before the next key counts as this one's answer."""
    delays = []
    await sleep_until(start)
    for number in range(1, KEYS_EACH + 1):
        before, sent = client.received, time.perf_counter()
        client.send(RIGHT if number % 2 else LEFT)
        await client.until(lambda: client.received > before)  # noqa: B023 - awaited at once
        await sleep_until(start + number * KEY_EVERY)
        delays.append(client.last_byte - sent)
    return delays


async def _connection_cpu(server: Running, key: asyncssh.SSHKey | None, screen: str) -> float:
    cpu = server.cpu()
    client = await Client(key).open(server, screen)
    await asyncio.sleep(0.01)
    cpu = server.cpu() - cpu
    client.close()
    await asyncio.sleep(0.03)
    return cpu


async def _costs(start: Callable[[], AbstractContextManager[Running]]) -> Costs:
    ours = start is servers.game
    with start() as server:
        clients = await _at_the_boards(server, TYPISTS, ours)
        await asyncio.sleep(1)
        cpu, received = server.cpu(), sum(client.received for client in clients)
        now = time.perf_counter()
        typing = (_type(c, now + n * KEY_EVERY / TYPISTS) for n, c in enumerate(clients))
        delays = [delay for each in await asyncio.gather(*typing) for delay in each]
        key_cpu = (server.cpu() - cpu) / len(delays)
        key_bytes = (sum(client.received for client in clients) - received) / len(delays)

        memory = server.memory()
        clients += await _at_the_boards(server, RESIDENTS, ours)
        await asyncio.sleep(1)
        player_memory = (server.memory() - memory) / RESIDENTS
        for client in clients:
            client.close()

        await asyncio.sleep(2)
        resuming = [
            await _connection_cpu(server, each.key, BATTLE) for each in clients[-RESIDENTS:]
        ]
        first_screen = LOBBY if ours else BATTLE
        arriving = [await _connection_cpu(server, None, first_screen) for _ in range(CONNECTIONS)]
    return Costs(key_cpu, median(delays), key_bytes, mean(arriving), mean(resuming), player_memory)


async def comparison() -> AsyncIterator[Row]:
    version = servers.peer_version()
    yield Row("The peer", f"Bubble Tea {version}" if version else "skipped: see peer/main.go")
    ours, floor = await _costs(servers.game), await _costs(servers.floor)
    peer = await _costs(servers.peer) if version else None

    def row(measure: str, field: str, show: Callable[[float], str], **bounds: float) -> Row:
        value, result, targets, met = getattr(ours, field), [], [], True
        for name, costs in (("floor", floor), ("peer", peer)):
            if costs:
                other = getattr(costs, field)
                result.append(f"{name} {show(other)}")
                if name in bounds:
                    result[-1] += f", {value / other:.2f}x"
                    targets.append(f"≤ {bounds[name]:g}x {name}")
                    met &= value <= bounds[name] * other
        return Row(measure, f"{show(value)} ({'; '.join(result)})", ", ".join(targets), met)

    yield row("Server CPU per cursor key", "key_cpu", ms, floor=1.5, peer=1)
    yield row("Key to last byte, median", "key_delay", ms, floor=1.4)
    sizes = row("Bytes per cursor key", "key_bytes", "{:.0f}".format)
    yield sizes._replace(target="≤ 90", met=ours.key_bytes <= 90)
    yield row("Server CPU from connect to lobby", "connection_cpu", ms, floor=6)
    yield row("Server CPU from connect to a resumed match", "resuming_cpu", ms, floor=4)
    yield row("Memory per player in a match", "player_memory", kb, peer=3)


async def _delayed_link(server: Running, one_way: float) -> asyncio.Server:
    loop = asyncio.get_running_loop()

    async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        queue: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while (item := await queue.get())[1]:
                await sleep_until(item[0])
                writer.write(item[1])
            writer.close()

        delivering = loop.create_task(deliver())
        while data := await reader.read(65536):
            queue.put_nowait((time.perf_counter() + one_way, data))
        queue.put_nowait((0, b""))
        await delivering

    async def join(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    return await asyncio.start_server(join, "127.0.0.1", 0)


async def screens() -> AsyncIterator[Row]:
    with servers.game() as server:
        await asyncio.sleep(2)
        cpu = server.cpu()
        await asyncio.sleep(10)
        share, memory = (server.cpu() - cpu) / 10, server.memory()
        result = f"{mb(memory)}, {share:.3%} of a core, {server.children()} child processes"
        met = memory <= 70e6 and share < 0.001 and not server.children()
        yield Row("Server at rest", result, "≤ 70 MB, no CPU, none", met)

        link = await _delayed_link(server, 0.1)
        (duel,) = await in_matches([Running(server.pid, link.sockets[0].getsockname()[1])], 2)
        for _ in range(40):
            await duel.fire()
        mover, idler = duel.gunners[0], await Client().open(server, LOBBY)
        await asyncio.sleep(2)
        before = mover.client.received
        mover.client.send(b"\x0c")
        await asyncio.sleep(1)
        size = mover.client.received - before
        yield Row("Bytes for a whole battle screen", f"{size:,}", "≤ 8,000", size <= 8000)

        before, lobby_before = mover.client.received, idler.received
        await asyncio.sleep(20)
        clock, lobby = mover.client.received - before, idler.received - lobby_before
        result = f"lobby {lobby}, battle with a clock running {clock}"
        yield Row(
            "Bytes to an idle screen in 20 s", result, "only digits", not lobby and clock < 200
        )

        for number in range(90):
            mover.client.send(RIGHT if number // 9 % 2 else LEFT)
            await asyncio.sleep(1 / 30)
        released = time.perf_counter()
        mover.client.send(LEFT)
        await asyncio.sleep(1)
        lag = mover.client.last_byte - released
        measure = "A held arrow, from release to rest, on a 200 ms round trip"
        yield Row(measure, ms(lag), "the round trip", lag < 0.22)
        duel.close()
        idler.close()
        link.close()
        await asyncio.sleep(0.5)
