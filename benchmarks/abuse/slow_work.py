"""Clients that send little, and set off much."""

import asyncio
import itertools
import time
from collections import Counter
from functools import partial
from random import Random
from statistics import median

from benchmarks.abuse.scenario import ANOTHER_ADDRESS, ONE_ADDRESS, Finding, Setup, repeat_for
from benchmarks.speed.report import ms, p99
from sshgame.games.squares import all_squares
from tests.support.backend import World
from tests.support.long_match import LONG, store_match
from tests.support.openssh import Light

CONNECTIONS = 20
GUESTS, GAMES_EACH = 12, 25
ACCOUNTS, SEEKS_EACH, SLOW_GAMES_EACH = 60, 10, 30
MOST_CADET_SECONDS = 0.3
MOST_START_SECONDS, MOST_CPU = 0.1, 0.2
SQUARES = [str(square) for square in all_squares(10)]


def _guest(setup: Setup, command: str = "api", source: str = ONE_ADDRESS) -> Light:
    return Light(setup.server, command, user="guest", local_addr=(source, 0))


async def long_matches(world: World) -> list[str]:
    """Return the ids of a finished match and of one in play, each of the longest kind."""
    return [await store_match(world, LONG), await store_match(world, LONG, finished=False)]


async def reviews(setup: Setup) -> Finding:
    """Ask for the review of a long match, hang up, and come again."""
    visits: Counter[str] = Counter()

    async def visit() -> None:
        async with _guest(setup, "plain") as client:
            client.process.stdin.write(f"review {setup.prepared[0]}\n".encode())
            await client.sees("In this review")
            visits["made"] += 1
        # Just within the limit on new connections.
        await asyncio.sleep(0.5)

    await repeat_for(setup.seconds, [visit] * 4)
    async with _guest(setup, source=ANOTHER_ADDRESS) as newcomer:
        let_in = (await newcomer.receive())["type"] == "hello"
    return Finding(f"{visits['made']} hung up on", let_in)


async def _type_for_ever(setup: Setup, lines: str, last_answer: str) -> Finding:
    rounds: Counter[str] = Counter()

    async def typist() -> None:
        async with _guest(setup, "plain") as client:
            while True:
                client.process.stdin.write(lines.encode())
                await client.sees(last_answer)
                rounds["done"] += 1

    await repeat_for(setup.seconds, [typist] * CONNECTIONS * setup.of_each)
    return Finding(f"{rounds['done']} rounds answered", rounds["done"] > 0)


async def replays(setup: Setup) -> Finding:
    """Many connections replay and export a long match without pause."""
    lines = f"replay {setup.prepared[0]}\nturn 2000\nback\nexport\n"
    return await _type_for_ever(setup, lines, "result:")


async def logs(setup: Setup) -> Finding:
    """Many connections watch a long match, and have every move read out, without pause."""
    return await _type_for_ever(setup, f"watch {setup.prepared[1]}\nlog\nspectators\n", "watching.")


async def watches(setup: Setup) -> Finding:
    """Many programs watch a long match that has ended, so each time it is loaded and sent whole."""
    views: Counter[str] = Counter()

    async def watcher() -> None:
        async with _guest(setup) as client:
            while True:
                client.send({"type": "watch", "match": setup.prepared[0]})
                await client.process.stdout.readuntil(b'"players"')
                views["sent"] += 1

    await repeat_for(setup.seconds, [watcher] * CONNECTIONS * setup.of_each)
    return Finding(f"{views['sent']} whole views sent", views["sent"] > 0)


async def _play_computers(client: Light, level: str, games: int, waits: list[float]) -> None:
    """Keep this many games of Battleship going, and note how long each of their moves takes."""
    begin = {"type": "computer", "game": "battleship", "level": level, "clock": "none"}
    random, asked_at = Random(1), {}
    untried: dict[str, list[str]] = {}
    for _ in range(games):
        client.send(begin)
    while True:
        view = await client.expect("view")
        match = view["match"]
        if view["result"]:
            client.send(begin)
        elif view["seat"] not in view["to_move"]:
            asked_at[match] = time.perf_counter()
        elif match not in untried:
            untried[match] = random.sample(SQUARES, len(SQUARES))
            client.send({"type": "move", "match": match, "move": "place random"})
        elif view["phase"] == "play":
            if match in asked_at:
                waits.append(time.perf_counter() - asked_at.pop(match))
            client.send({"type": "move", "match": match, "move": f"fire {untried[match].pop()}"})


async def admirals(setup: Setup) -> Finding:
    """Guests at one address keep hundreds of admirals thinking, while another plays a cadet."""
    waits: list[float] = []

    async def play(source: str, level: str, games: int, noted: list[float]) -> None:
        async with _guest(setup, source=source) as client:
            await _play_computers(client, level, games, noted)

    async def other_player() -> None:
        # By then the worker process has started.
        await asyncio.sleep(3)
        await play(ANOTHER_ADDRESS, "cadet", 1, waits)

    crowd = partial(play, ONE_ADDRESS, "admiral", GAMES_EACH, [])
    await repeat_for(setup.seconds, [*[crowd] * GUESTS, other_player])
    slow = p99(waits)
    text = f"another's cadet: median {ms(median(waits))}, p99 {ms(slow)}"
    return Finding(text, slow < MOST_CADET_SECONDS)


async def seeks_that_cannot_pair(world: World) -> list[str]:
    slow = world.backend.match_config("battleship", clock="3d")
    for number in range(ACCOUNTS):
        session = await world.enter(f"absent{number}")
        for _ in range(SEEKS_EACH):
            await session.lobby.seek(slow)
        for _ in range(SLOW_GAMES_EACH):
            await session.lobby.play_computer(slow, "cadet")
        await world.settle()
        session.end("Gone.")
    await world.settle()
    return []


async def stale_seeks(setup: Setup) -> Finding:
    """Absent accounts have left all the slow seeks and games that they may. Others begin games."""
    cpu = setup.server.cpu()
    await asyncio.sleep(setup.seconds / 2)
    busy, starts = (setup.server.cpu() - cpu) / (setup.seconds / 2), []
    clocks = itertools.cycle(["3d", "10+5"])

    async def begin_a_match() -> None:
        async with _guest(setup) as one, _guest(setup) as other:
            seek = {"type": "seek", "game": "battleship", "clock": next(clocks)}
            one.send(seek)
            await one.expect("waiting")
            await other.expect("hello")
            began = time.perf_counter()
            other.send(seek)
            await other.expect("view")
            starts.append(time.perf_counter() - began)
        await asyncio.sleep(0.25)

    await repeat_for(setup.seconds / 2, [begin_a_match])
    text = f"a match starts in {ms(median(starts))}; {busy:.0%} of a core with only the honest two"
    return Finding(text, median(starts) < MOST_START_SECONDS and busy < MOST_CPU)
