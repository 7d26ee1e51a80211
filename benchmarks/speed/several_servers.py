"""The same 400 players on one process, and on one to four servers that share PostgreSQL."""

import asyncio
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

PLAYERS, SECONDS, REST_SECONDS = 400, 30, 10


class Figures(NamedTuple):
    shot_delay: float
    action_cpu: float
    """Of all the servers together."""
    bystander_at_rest: float = 0
    bystander_in_play: float = 0
    """The share of a core used by one more server, which has no players."""


async def _measure(
    running: list[Running], players: int, bystander: Running | None = None
) -> Figures:
    def spent() -> tuple[float, float]:
        return sum(server.cpu() for server in running), bystander.cpu() if bystander else 0

    resting = spent()
    await asyncio.sleep(REST_SECONDS if bystander else 0)
    at_rest = (spent()[1] - resting[1]) / REST_SECONDS
    duels = await in_matches(running, players)
    before = spent()
    keys, shots = await play(duels, SECONDS)
    hosts, other = (now - then for now, then in zip(spent(), before, strict=True))
    for duel in duels:
        duel.close()
    return Figures(median(shots), hosts / (len(keys) + len(shots)), at_rest, other / SECONDS)


async def _on_postgres(count: int, players: int = PLAYERS) -> Figures:
    key = asyncssh.generate_private_key("ssh-ed25519").export_private_key()
    with servers.scratch() as folder, Postgres(durable=True) as postgres, ExitStack() as stack:
        url, running = postgres.url(), []
        for number in range(count + 1):
            server = Server(folder / str(number), database=url)
            state = StateFolder(server.state)
            state.prepare()
            state.host_key.touch(0o600)
            state.host_key.write_bytes(key)
            stack.enter_context(server)
            running.append(Running(server.pid, server.port))
        return await _measure(running[1:], players, running[0])


async def scaling() -> AsyncIterator[Row]:
    with servers.game() as server:
        alone = await _measure([server], PLAYERS)
    one, two, four = [await _on_postgres(count) for count in (1, 2, 4)]
    result = f"{ms(two.shot_delay)} with 2, {ms(four.shot_delay)} with 4"
    result += f" (one process {ms(alone.shot_delay)})"
    met = max(two.shot_delay, four.shot_delay) <= alone.shot_delay + 0.01
    yield Row("A shot to another server, median", result, "within 10 ms", met)
    result = f"{ms(one.action_cpu)} on 1, {ms(two.action_cpu)} on 2, {ms(four.action_cpu)} on 4"
    result += f" (SQLite {ms(alone.action_cpu)})"
    met = four.action_cpu <= 1.25 * one.action_cpu
    yield Row(f"Server CPU per action on PostgreSQL, {PLAYERS} players in all", result, "flat", met)
    # A process that sleeps more pays more for each waking, so this holds each server's load equal.
    quarter = await _on_postgres(1, PLAYERS // 4)
    result = f"{ms(quarter.action_cpu)} on 1, {ms(four.action_cpu)} on 4"
    met = four.action_cpu <= 1.25 * quarter.action_cpu
    yield Row(f"The same, with {PLAYERS // 4} players on each server", result, "flat", met)
    result = f"{four.bystander_in_play:.2%} of a core ({four.bystander_at_rest:.2%} at rest)"
    met = four.bystander_in_play <= 1.25 * four.bystander_at_rest
    yield Row(f"A server with none of the {PLAYERS} players", result, "no more", met)
