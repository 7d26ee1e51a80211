"""Many players on one process."""

import asyncio
import time
from collections.abc import AsyncIterator
from random import Random
from statistics import median

from benchmarks.speed import servers
from benchmarks.speed.client import (
    ENTER,
    LOBBY,
    PLACING,
    Client,
    a_few_at_a_time,
    sleep_until,
)
from benchmarks.speed.duel import Duel, in_matches, in_matches_quickly, play
from benchmarks.speed.report import Row, at_most, mb, ms, p99
from benchmarks.speed.servers import Running
from sshgame.games.flagship.board import Piece, legal_moves
from sshgame.games.squares import parse_square
from tests.support.openssh import Light

RUSH_SECONDS = 10


async def _play_the_admiral(server: Running) -> None:
    """A move a second in Flagship, where the computer thinks hardest."""
    random = Random(1)
    async with Light(server, user="guest") as bot:
        while True:
            bot.send({"type": "computer", "game": "flagship", "level": "admiral"})
            await bot.expect("view")
            bot.send({"type": "move", "move": "place random"})
            while not (view := await bot.expect("view"))["result"]:
                if view["phase"] == "play" and view["seat"] in view["to_move"]:
                    board = {
                        (square := parse_square(name, 8)): Piece(seat, None, square)
                        for seat, names in enumerate(view["occupied"])
                        for name in names
                    }
                    move = random.choice(list(legal_moves(board, view["seat"], "any")))
                    await asyncio.sleep(1)
                    bot.send({"type": "move", "move": str(move)})


async def _rush(server: Running, duels: list[Duel], count: int) -> list[float]:
    """Return the delays of the others' keys while these arrive, and a tenth as many bots play."""

    async def arrive(due: float) -> Client:
        await sleep_until(due)
        client = await Client().open(server, LOBBY)
        client.send(ENTER)
        await client.sees(PLACING)
        return client

    bots = [asyncio.create_task(_play_the_admiral(server)) for _ in range(max(count // 10, 1))]
    start, gap = time.perf_counter() + 0.5, RUSH_SECONDS / count
    arrivals = [asyncio.create_task(arrive(start + n * gap)) for n in range(count)]
    keys, _ = await play(duels, RUSH_SECONDS)
    assert server.children() and not any(bot.done() for bot in bots)
    for bot in bots:
        bot.cancel()
    await asyncio.gather(*bots, return_exceptions=True)
    for client in await asyncio.gather(*arrivals):
        client.close()
    return keys


async def _in_play(server: Running, duels: list[Duel], seconds: int) -> AsyncIterator[Row]:
    title, cpu, own_cpu = f"{2 * len(duels):,} players", server.cpu(), time.process_time()
    began = time.perf_counter()
    keys, shots = await play(duels, seconds)
    taken = time.perf_counter() - began
    busy, clients = (server.cpu() - cpu) / taken, (time.process_time() - own_cpu) / taken
    result = f"{mb(server.memory())}, {busy:.0%} of a core (the clients {clients:.0%})"
    yield Row(f"{title} in matches: the server", result)
    yield at_most(f"{title}: key, p99", p99(keys), 0.05)
    yield at_most(f"{title}: shot on the other screen, p99", p99(shots), 0.1)


async def matches(players: int = 5000, seconds: int = 20) -> AsyncIterator[Row]:
    """They come by fifths. Beside the first two fifths, a tenth as many also rush in."""
    # The first to be seated must still have time when the last are. Its digits change as often.
    settings = {"clocks": ["15+10"], "limits": {"connections": 2 * players}}
    with servers.game(settings=settings) as server:
        duels = await in_matches_quickly(server, players * 2 // 5)
        async for row in _in_play(server, duels, seconds):
            yield row
        count = 2 * max(len(duels) // 10, 1)
        measure = f"The same while {count} connect in {RUSH_SECONDS} s and computers think"
        yield at_most(f"{measure}: key, p99", p99(await _rush(server, duels, count)), 0.05)
        for fifths in (3, 4, 5):
            duels += await in_matches_quickly(server, players * fifths // 5 - 2 * len(duels))
            async for row in _in_play(server, duels, seconds):
                yield row
        for duel in duels:
            duel.close()


async def spectators(players: int = 200, seconds: int = 20) -> AsyncIterator[Row]:
    delays = []
    with servers.game() as server:
        for count in (0, players):
            (duel,) = await in_matches([server], 2)
            async with Light(server, key=duel.gunners[0].client.key) as api:
                (match,) = (await api.expect("hello"))["matches"]
            watching = (Client().open(server, "waters", f"watch {match}") for _ in range(count))
            audience = await a_few_at_a_time(watching)
            delays.append(await play([duel], seconds, key_every=0.11, shot_every=2))
            for client in audience:
                client.close()
            duel.close()
    for index, what in enumerate(("key", "shot")):
        alone, watched = (each[index] for each in delays)
        result = f"median {ms(median(watched))}, p99 {ms(p99(watched))}"
        result += f" (unwatched {ms(median(alone))}, {ms(p99(alone))})"
        met = p99(watched) <= p99(alone) + 0.01
        yield Row(f"{players} spectators: a player's {what}", result, "p99 within 10 ms", met)
