"""Whether a long history slows anything."""

import asyncio
import re
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import asyncssh

from benchmarks.speed import lobby_history, servers
from benchmarks.speed.client import BATTLE, ENTER, LOBBY, RIGHT, Client
from benchmarks.speed.duel import in_matches
from benchmarks.speed.report import Row, ms
from benchmarks.speed.servers import Running
from benchmarks.speed.sizes import scaled
from sshgame.backend.accounts.names import name_key
from sshgame.backend.accounts.queries import players
from sshgame.backend.core.codes import new_match_id
from sshgame.backend.match.queries import matches
from sshgame.backend.people import contacts
from sshgame.backend.rating import queries as ratings
from sshgame.config import StateFolder
from sshgame.store.sqlite import SqliteStore
from sshgame.store.sqlite.thread import SqliteTransaction
from tests.support.backend import World
from tests.support.openssh import ENTER_GAP
from tests.support.server import Server

SIZES = {"empty": (0, 0), "small": (1000, 100), "large": (100_000, 10_000)}
# Each page's steps: the keys, and a pattern that shows once they have done. The last step is timed.
PAGES = {
    "leaderboard": [(b"b", "sailor")],
    "history": [(b"r", "sailor")],
    "profile": [(b"p", "1600")],
    "people": [(b"m", "followed")],
    "completing a name": [(b"m", "followed"), (b"sailor9", r"Player.*\n\W*sailor9")],
    "a player's menu": [(b"m", "followed"), (ENTER, "Stop following")],
    "talk": [(b"t", r"Salvo\?")],
    "puzzle times": [(b"d", "sailor")],
    "earlier puzzles": [(b"d", "sailor"), (RIGHT, "Your time")],
    "competitions": [(b"v", "Lunch arena")],
    "standings": [(b"v", "Lunch arena"), (ENTER, "sailor")],
}
ROUNDS, STARTS = 60, 7


async def _a_real_match(folder: Path) -> matches.StoredMatch:
    async def open_store() -> SqliteStore:
        return SqliteStore(folder / "model.db")

    world = await World(open_store).start()
    handles = await world.pair(await world.enter("ada"), await world.enter("bob"))
    await world.play(handles, 90)
    await handles[0].resign()
    stored = await world.backend.read(lambda tx: matches.load(tx, handles[0].id))
    await world.stop()
    return stored


def _fill(path: Path, model: matches.StoredMatch, size: tuple[int, int], key: str) -> None:
    """Copies of one match between random players. The first player has `key`."""
    random, (match_count, player_count) = Random(1), size
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA cache_size = -1000000")
        tx = SqliteTransaction(database)
        for number in range(1, player_count + 1):
            name = f"sailor{number}"
            players.add(
                tx,
                players.PlayerRow(number, name, name_key(name), 0, "{}", 0, None, None, 0, 0, None),
            )
            rating = 1600 if number == 1 else random.gauss(1500, 200)
            for played in range(1, 21):
                row = ratings.RatingRow(number, "battleship", rating, 80, 0.09, played, time.time())
                ratings.save(tx, row)
        if player_count:
            players.add_key(tx, players.KeyRow(key, 1, "ssh-ed25519", 0))
            lobby_history.fill(tx, player_count)
        for number in range(match_count):
            match_id, ended = new_match_id(), 1.7e9 + number
            pair = (
                number % player_count + 1,
                (number + random.randrange(1, player_count)) % player_count + 1,
            )
            seats = tuple(
                seat._replace(match_id=match_id, player_id=player, session_id=None, ended_at=ended)
                for seat, player in zip(model.seats, pair, strict=True)
            )
            matches.add(tx, model.header._replace(id=match_id, ended_at=ended), seats)
            for own, other in (pair, pair[::-1]):
                contacts.add_to_score(tx, contacts.ScoreRow(own, other, 0, 1, 0, ended))
            log = ((match_id, seq, *action) for seq, action in enumerate(model.actions, 1))
            database.executemany("INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?)", log)


async def _timed_visit(
    server: Running, key: asyncssh.SSHKey | None, until: str
) -> tuple[Client, float]:
    client, start = Client(key), time.perf_counter()
    await client.open(server, until)
    return client, time.perf_counter() - start


def _has_opened(client: Client, pattern: str) -> bool:
    return not client.shows(LOBBY) and bool(re.search(pattern, "\n".join(client.rows[1:])))


async def _one_round(
    server: Running, reader: asyncssh.SSHKey | None, player: Client
) -> dict[str, float]:
    times = {}
    for name, key, until in (("lobby", None, LOBBY), ("resume", player.key, BATTLE)):
        client, times[name] = await _timed_visit(server, key, until)
        client.close()
        await asyncio.sleep(0.02)
    for name, steps in PAGES.items() if reader else ():
        client, _ = await _timed_visit(server, reader, LOBBY)
        for press, until in steps:
            await asyncio.sleep(ENTER_GAP if press == ENTER else 0.02)
            start = time.perf_counter()
            client.send(press)
            await client.until(partial(_has_opened, client, until))
            times[name] = client.last_byte - start
        client.close()
        await asyncio.sleep(0.02)
    return times


async def history() -> AsyncIterator[Row]:
    reader = asyncssh.generate_private_key("ssh-ed25519")
    times: dict[tuple[str, str], list[float]] = {}
    match_count, player_count = map(scaled, SIZES["large"])
    sizes = SIZES | {"large": (match_count, player_count)}
    with servers.scratch() as folder, ExitStack() as stack:
        model, processes = await _a_real_match(folder), {}
        for name, size in sizes.items():
            process = processes[name] = Server(folder / name)
            path = StateFolder(process.state).database
            await SqliteStore(path).close()
            _fill(path, model, size, reader.get_fingerprint())
            stack.enter_context(process)
        for _ in range(max(scaled(STARTS), 1)):
            for name, process in processes.items():
                process.stop()
                start = time.perf_counter()
                process.start()
                times.setdefault((name, "start"), []).append(time.perf_counter() - start)
        running = {name: Running(each.pid, each.port) for name, each in processes.items()}
        duels = {name: (await in_matches([server], 2))[0] for name, server in running.items()}
        for _ in range(scaled(ROUNDS)):
            for name, server in running.items():
                player = duels[name].gunners[0].client
                taken = await _one_round(server, None if name == "empty" else reader, player)
                for what, seconds in taken.items():
                    times.setdefault((name, what), []).append(seconds)
    for what in ("start", "lobby", "resume", *PAGES):
        base, bound = ("small", 2) if what in PAGES else ("empty", 1.2)
        large, other = median(times["large", what]), median(times[base, what])
        result = f"{ms(large)} ({base} store {ms(other)}, {large / other:.2f}x)"
        yield Row(
            f"{match_count:,} matches stored: {what}", result, f"≤ {bound}x", large <= bound * other
        )
