"""What a server and a screen cost at rest, and how a held key feels on a slow link."""

import asyncio
import time
from collections.abc import AsyncIterator

from benchmarks.speed import servers
from benchmarks.speed.client import LEFT, LOBBY, RIGHT, Client, sleep_until
from benchmarks.speed.duel import in_matches
from benchmarks.speed.report import Row, mb, ms
from benchmarks.speed.servers import Running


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


async def idle(players: int = 2, seconds: int = 10) -> AsyncIterator[Row]:
    """It is the same for any number of players."""
    with servers.game() as server:
        await asyncio.sleep(2)
        cpu = server.cpu()
        await asyncio.sleep(seconds)
        share, memory = (server.cpu() - cpu) / seconds, server.memory()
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
        await asyncio.sleep(seconds)
        clock, lobby = mover.client.received - before, idler.received - lobby_before
        result = f"lobby {lobby}, battle with a clock running {clock}"
        met = not lobby and clock < 10 * seconds
        yield Row(f"Bytes to an idle screen in {seconds} s", result, "only digits", met)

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
