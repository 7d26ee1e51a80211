"""What each kind of action costs PostgreSQL: python -m benchmarks.database

Two backends share a real database, and every match has a player on each. There is no SSH.
"""

import asyncio
import statistics
import time
from collections import Counter
from contextlib import ExitStack, contextmanager

import click
import psycopg

from sshgame.backend.accounts.visitor import FrontEnd, Visitor
from sshgame.backend.backend import Backend
from sshgame.backend.core.context import LOBBY_LOCK
from sshgame.config import Settings
from sshgame.store.opening import open_postgres
from sshgame.store.postgres.transaction import PostgresTransaction
from tests.support.backend import RandomPool, key_of
from tests.support.postgres import Postgres

MOVES_PER_MATCH = 10
IDLE_SERVERS, TOPICS_PER_SERVER = 50, 4000
COLUMNS = "{:<34}{:>13}{:>13}{:>13}{:>15}"


class Meter:
    """Counts at each commit. The lobby lock is timed from its request, with nobody in the way."""

    def __init__(self, postgres):
        self._postgres = postgres
        self._commits = []
        locked_at = {}
        lock, commit = PostgresTransaction.lock, PostgresTransaction.commit

        def timed_lock(tx, name):
            lock(tx, name)
            if name == LOBBY_LOCK:
                locked_at.setdefault(tx, time.perf_counter())

        def counted_commit(tx, *arguments):
            commit(tx, *arguments)
            now = time.perf_counter()
            self._commits.append((tx.trips, now - locked_at.pop(tx, now)))

        PostgresTransaction.lock, PostgresTransaction.commit = timed_lock, counted_commit

    def _cpu(self):
        return Counter({p.pid: sum(p.cpu_times()[:2]) for p in self._postgres.processes()})

    @contextmanager
    def measuring(self, name, count):
        self._commits, before = [], self._cpu()
        yield
        cpu = (self._cpu() - before).total()
        holds = [held for _, held in self._commits if held]
        trips = sum(trips for trips, _ in self._commits)
        held = statistics.median(holds) * len(holds) if holds else 0
        totals = (len(self._commits), trips, cpu * 1000, held * 1000)
        click.echo(COLUMNS.format(name, *(f"{total / count:.2f}" for total in totals)))


async def settle(backends):
    for backend in backends:
        await backend.tasks.settle()


async def enter(backends, pairs):
    crowd = []
    for number in range(pairs * 2):
        visitor = Visitor(FrontEnd.API, "127.0.0.1", key_of(f"player{number}"), "play")
        crowd.append(await backends[number % 2].enter(visitor))
        await settle(backends)
    return crowd


async def leave(backends, crowd):
    for session in crowd:
        session.end("Goodbye.")
        await settle(backends)


async def pair(backends, one, other):
    for session in (one, other):
        await session.lobby.seek(session.backend.match_config("battleship", None, "none"))
    while not (one.handles and other.handles):
        await asyncio.sleep(0.001)
    await settle(backends)
    return sorted((*one.handles.values(), *other.handles.values()), key=lambda handle: handle.seat)


async def act(handles, handle, action):
    """Return once the opponent has heard."""
    heard = asyncio.Event()
    handles[1 - handle.seat].listen(heard.set)
    await action
    await heard.wait()


async def play(backends, matches):
    for handles in matches * MOVES_PER_MATCH:
        handle = handles[handles[0].view.game.to_move[0]]
        move = handle.view.config.game.random_move(handle.view.game, backends[0].random)
        await act(handles, handle, handle.move(str(move)))


def listen_idly(stack, url):
    for server in range(IDLE_SERVERS):
        connection = stack.enter_context(psycopg.connect(url, autocommit=True))
        connection.execute(";".join(f"LISTEN match_{server}_{n}" for n in range(TOPICS_PER_SERVER)))


async def measure(postgres, pairs):
    url, meter = postgres.url(), Meter(postgres)
    backends = [Backend(await open_postgres(url), RandomPool(), Settings()) for _ in range(2)]
    for backend in backends:
        await backend.start()
    click.echo(COLUMNS.format("each", "transactions", "round trips", "CPU ms", "lobby lock ms"))
    with meter.measuring("first visit, in and out", pairs * 2):
        await leave(backends, await enter(backends, pairs))
    with meter.measuring("later visit, in and out", pairs * 2):
        await leave(backends, await enter(backends, pairs))
    crowd = await enter(backends, pairs)
    with meter.measuring("pairing, from two seeks", pairs):
        matches = [await pair(backends, *crowd[n : n + 2]) for n in range(0, len(crowd), 2)]
    with meter.measuring("move", pairs * MOVES_PER_MATCH):
        await play(backends, matches)
    with ExitStack() as stack:
        await asyncio.to_thread(listen_idly, stack, url)
        with meter.measuring(
            f"move, {IDLE_SERVERS} more servers listening", pairs * MOVES_PER_MATCH
        ):
            await play(backends, matches)
    with meter.measuring("rated ending", pairs):
        for handles in matches:
            await act(handles, handles[0], handles[0].resign())
            await settle(backends)
    with meter.measuring("second of an idle server", 20):
        await asyncio.sleep(10)
    for backend in backends:
        await backend.close()
        await backend.store.close()


@click.command()
@click.option("--pairs", default=100, type=click.IntRange(1), show_default=True)
def main(pairs):
    with Postgres(durable=True) as postgres:
        asyncio.run(measure(postgres, pairs))


if __name__ == "__main__":
    main()
