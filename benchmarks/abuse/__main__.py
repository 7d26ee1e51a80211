"""Run scenarios beside two honest players, each on a new server under a memory cap. Linux only.

The exit status is 1 if a target is missed.
"""

import asyncio
import multiprocessing
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import uvloop

from benchmarks.abuse import accidents, filling, floods, slow_work
from benchmarks.abuse.scenario import ANOTHER_ADDRESS, Scenario, Setup
from benchmarks.speed.duel import in_matches, play
from benchmarks.speed.report import mb, ms, p99
from benchmarks.speed.servers import Running, scratch
from sshgame.config import StateFolder
from sshgame.server.tuning import raise_descriptor_limit
from sshgame.store.sqlite import SqliteStore
from tests.support.backend import World
from tests.support.server import Server

CAP = 512 * 1024 * 1024
MOST_SECONDS = 0.1
MOST_LATE_GROWTH = 1.1
MOST_SHOTS_EACH = 60
"""With many more, a fleet would be sunk."""
EXEMPT = ["127.0.0.1", ANOTHER_ADDRESS]
LIMITS = {"connections": 500, "output_bytes": 262_144, "exempt_addresses": EXEMPT}

SCENARIOS = {
    "together": Scenario(floods.all_together),
    "filling": Scenario(filling.filling),
    "pages": Scenario(floods.pages),
    "reviews": Scenario(slow_work.reviews, slow_work.long_matches),
    "replays": Scenario(slow_work.replays, slow_work.long_matches),
    "watches": Scenario(slow_work.watches, slow_work.long_matches),
    "logs": Scenario(slow_work.logs, slow_work.long_matches),
    "admirals": Scenario(slow_work.admirals),
    "stale-seeks": Scenario(slow_work.stale_seeks, slow_work.seeks_that_cannot_pair),
    "reconnections": Scenario(accidents.reconnections),
    "erasures": Scenario(accidents.erasures),
}


def cap_memory() -> None:
    """The kernel refuses any allocation beyond it, touched or not."""
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))


async def prepare(name: str, database: Path) -> list[str]:
    async def open_store() -> SqliteStore:
        return SqliteStore(database)

    database.parent.mkdir(mode=0o700, parents=True)
    world = await World(open_store).start()
    try:
        return await SCENARIOS[name].prepare(world)
    finally:
        await world.stop()


async def measure(name: str, setup: Setup) -> tuple[list[str], bool]:
    """Return the cells of the scenario's row, and whether its targets are met."""
    server, seconds = setup.server, setup.seconds
    duels, memory = await in_matches([server], 2), [server.memory()]

    async def watch_memory() -> None:
        while True:
            await asyncio.sleep(0.1)
            memory.append(server.memory())

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
        # Sending it the scenario makes the other process import its clients before the timing.
        await asyncio.wrap_future(other.submit(repr, SCENARIOS[name]))
        watching, cpu = asyncio.create_task(watch_memory()), server.cpu()
        clients = asyncio.wrap_future(other.submit(SCENARIOS[name].run_clients, setup))
        shot_every = max(1, seconds / MOST_SHOTS_EACH)
        keys, shots = await play(duels, seconds, key_every=0.1, shot_every=shot_every)
        watching.cancel()
        busy = (server.cpu() - cpu) / seconds
        finding = await clients
    early, late = max(memory[: len(memory) // 2]), max(memory[len(memory) // 2 :])
    quick = max(p99(shots), p99(keys)) <= MOST_SECONDS
    cells = [ms(p99(shots)), ms(p99(keys)), f"{mb(early)}, {mb(late)}", f"{busy:.0%}", finding.text]
    return cells, quick and late <= early * MOST_LATE_GROWTH and finding.met


def run_scenario(name: str, seconds: float, of_each: int) -> bool:
    """Print its row, and return whether its targets are met."""
    with scratch() as folder:
        server = Server(folder, settings={"limits": LIMITS})
        database = StateFolder(server.state).database
        prepared = uvloop.run(prepare(name, database))
        server.start(preexec_fn=cap_memory)
        try:
            running = Running(server.pid, server.port)
            setup = Setup(running, database, folder / "server.log", seconds, of_each, prepared)
            cells, met = uvloop.run(measure(name, setup))
            sound = server.stop() == 0 and "Traceback" not in server.log()
        finally:
            server.kill()
    verdict = "met" if met else "MISSED"
    click.echo(f"| {' | '.join([name, *cells, verdict if sound else 'THE SERVER FAILED'])} |")
    return met and sound


@click.command(help=__doc__)
@click.argument("scenarios", nargs=-1, type=click.Choice(list(SCENARIOS)))
@click.option("--seconds", type=click.FloatRange(10, 3600), default=60, help="For each scenario.")
@click.option("--of-each", type=click.IntRange(1, 10), default=1, help="Multiplies the clients.")
def main(scenarios: tuple[str, ...], seconds: float, of_each: int) -> None:
    raise_descriptor_limit()
    click.echo("| Scenario | Shot p99 | Key p99 | Memory in each half | CPU | Finding | Targets |")
    click.echo("|---|---|---|---|---|---|---|")
    met = [run_scenario(name, seconds, of_each) for name in scenarios or SCENARIOS]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
