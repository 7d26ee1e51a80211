"""The same players on one server, and on two that share PostgreSQL, with one seat on each."""

from collections.abc import AsyncIterator
from contextlib import ExitStack
from statistics import median
from typing import NamedTuple

import asyncssh

from benchmarks.speed import servers
from benchmarks.speed.duel import in_matches, play
from benchmarks.speed.report import Row, ms
from benchmarks.speed.servers import Running
from sshgame.config import StateFolder
from tests.support.postgres import Postgres
from tests.support.server import Server


class Figures(NamedTuple):
    shot_delay: float
    action_cpu: float
    """Of all the servers together."""


async def _measure(running: list[Running], players: int, seconds: int) -> Figures:
    duels = await in_matches(running, players)
    before = sum(server.cpu() for server in running)
    keys, shots = await play(duels, seconds)
    cpu = sum(server.cpu() for server in running) - before
    for duel in duels:
        duel.close()
    return Figures(median(shots), cpu / (len(keys) + len(shots)))


async def _on_postgres(count: int, players: int, seconds: int) -> Figures:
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
        return await _measure(running, players, seconds)


async def scaling(players: int = 100, seconds: int = 20) -> AsyncIterator[Row]:
    with servers.game() as server:
        alone = await _measure([server], players, seconds)
    one, two = [await _on_postgres(count, players, seconds) for count in (1, 2)]
    ratio = two.shot_delay / one.shot_delay
    result = f"{ms(two.shot_delay)} (within a server {ms(one.shot_delay)}, {ratio:.2f}x; "
    result += f"on SQLite {ms(alone.shot_delay)})"
    yield Row("A shot between two servers on PostgreSQL, median", result, "≤ 2x", ratio <= 2)
    result = f"{ms(two.action_cpu)} on two servers, {ms(one.action_cpu)} on one, "
    result += f"{ms(alone.action_cpu)} on SQLite"
    yield Row(f"Server CPU for an action, with {players} players in all", result)
