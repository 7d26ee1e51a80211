"""The same 400 players on one process, and on one to four servers that share PostgreSQL."""

from collections.abc import AsyncIterator
from contextlib import ExitStack
from statistics import median

import asyncssh

from benchmarks.speed import servers
from benchmarks.speed.duel import in_matches, play
from benchmarks.speed.report import Row, ms
from benchmarks.speed.servers import Running
from sshgame.config import StateFolder
from tests.support.postgres import Postgres
from tests.support.server import Server

PLAYERS, SECONDS = 400, 30


async def _measure(running: list[Running]) -> tuple[float, float]:
    """The median delay of a shot, and all the servers' CPU for each action."""
    duels = await in_matches(running, PLAYERS)
    before = sum(server.cpu() for server in running)
    keys, shots = await play(duels, SECONDS)
    cpu = sum(server.cpu() for server in running) - before
    for duel in duels:
        duel.close()
    return median(shots), cpu / (len(keys) + len(shots))


async def _on_postgres(count: int) -> tuple[float, float]:
    key = asyncssh.generate_private_key("ssh-ed25519").export_private_key()
    with servers.scratch() as folder, Postgres(durable=True) as postgres, ExitStack() as stack:
        url, running = postgres.url(), []
        for number in range(count):
            server = Server(folder / str(number), database=url)
            state = StateFolder(server.state)
            state.prepare()
            state.host_key.touch(0o600)
            state.host_key.write_bytes(key)
            stack.enter_context(server)
            running.append(Running(server.pid, server.port))
        return await _measure(running)


async def scaling() -> AsyncIterator[Row]:
    with servers.game() as server:
        alone, alone_cpu = await _measure([server])
    results = {count: await _on_postgres(count) for count in (1, 2, 4)}
    across = max(results[2][0], results[4][0])
    result = f"{ms(results[2][0])} with 2, {ms(results[4][0])} with 4 (one process {ms(alone)})"
    yield Row("A shot to another server, median", result, "within 10 ms", across <= alone + 0.01)
    cpu = ", ".join(f"{ms(each[1])} on {count}" for count, each in results.items())
    met = results[4][1] <= 1.25 * results[1][1]
    yield Row("Server CPU per action on PostgreSQL", f"{cpu} (SQLite {ms(alone_cpu)})", "flat", met)
