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
from benchmarks.speed.duel import Duel, in_matches, play
from benchmarks.speed.report import Row, at_most, kb, mb, ms, p99
from benchmarks.speed.servers import Running
from sshgame.games.flagship.board import Piece, legal_moves
from sshgame.games.squares import parse_square
from tests.support.openssh import ENTER_GAP, Light

FEW, MANY, RUSH, BOTS, SPECTATORS, CYCLES = 200, 2000, 200, 20, 200, 10_000
FLAT = 1.25


def _flat(measure: str, few: float, many: float, shown: tuple[str, str]) -> Row:
    result = f"{shown[0]} at {FEW}, {shown[1]} at {MANY:,}"
    return Row(measure, result, "flat", many <= few * FLAT)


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


async def _rush(server: Running, duels: list[Duel]) -> list[float]:
    async def arrive(due: float) -> Client:
        await sleep_until(due)
        client = await Client().open(server, LOBBY)
        client.send(ENTER)
        await client.sees(PLACING)
        return client

    bots = [asyncio.create_task(_play_the_admiral(server)) for _ in range(BOTS)]
    start = time.perf_counter() + 0.5
    arrivals = [asyncio.create_task(arrive(start + 10 * n / RUSH)) for n in range(RUSH)]
    keys, _ = await play(duels, 10)
    assert server.children() and not any(bot.done() for bot in bots)
    for bot in bots:
        bot.cancel()
    await asyncio.gather(*bots, return_exceptions=True)
    for client in await asyncio.gather(*arrivals):
        client.close()
    return keys


async def matches() -> AsyncIterator[Row]:
    cpu, memory = {}, {}
    for players in (FEW, MANY):
        # The first to be seated must still have time when the last are. Its digits change as often.
        with servers.game(settings={"clocks": ["15+10"]}) as server:
            empty = server.memory()
            duels = await in_matches([server], players)
            before = server.cpu()
            keys, shots = await play(duels, 60)
            busy = server.cpu() - before
            cpu[players] = busy / (len(keys) + len(shots))
            memory[players] = (server.memory() - empty) / players
            if players == MANY:
                whole = f"{mb(server.memory())}, {busy / 60:.0%} of a core"
                yield Row(f"{MANY:,} players in matches: the server", whole)
                yield at_most(f"{MANY:,} players: key, p99", p99(keys), 0.05)
                yield at_most(f"{MANY:,} players: shot on the other screen, p99", p99(shots), 0.1)
                measure = f"The same while {RUSH} connect in 10 s and computers think: key, p99"
                yield at_most(measure, p99(await _rush(server, duels)), 0.15)
            for duel in duels:
                duel.close()
    yield _flat("In matches: CPU per action", *cpu.values(), (ms(cpu[FEW]), ms(cpu[MANY])))
    yield _flat(
        "In matches: memory per player", *memory.values(), (kb(memory[FEW]), kb(memory[MANY]))
    )


async def spectators() -> AsyncIterator[Row]:
    delays = []
    with servers.game() as server:
        for count in (0, SPECTATORS):
            (duel,) = await in_matches([server], 2)
            async with Light(server, key=duel.gunners[0].client.key) as api:
                (match,) = (await api.expect("hello"))["matches"]
            watching = (Client().open(server, "waters", f"watch {match}") for _ in range(count))
            audience = await a_few_at_a_time(watching)
            delays.append(await play([duel], 30, key_every=0.11, shot_every=2))
            for client in audience:
                client.close()
            duel.close()
    for index, what in enumerate(("key", "shot")):
        alone, watched = (each[index] for each in delays)
        result = f"median {ms(median(watched))}, p99 {ms(p99(watched))}"
        result += f" (unwatched {ms(median(alone))}, {ms(p99(alone))})"
        met = p99(watched) <= p99(alone) + 0.01
        yield Row(f"{SPECTATORS} spectators: a player's {what}", result, "p99 within 10 ms", met)


async def churn() -> AsyncIterator[Row]:
    queue, random = asyncio.Lock(), Random(1)

    async def two_cycles(server: Running) -> None:
        one, other = [await Client().open(server, LOBBY) for _ in range(2)]
        duel = await Duel.begin(one, other, queue, random)
        await asyncio.sleep(ENTER_GAP)
        duel.close()

    with servers.instrumented() as (server, ask):
        memory = []
        for cycles in (CYCLES // 10, CYCLES - CYCLES // 10):
            await a_few_at_a_time((two_cycles(server) for _ in range(cycles // 2)), 24)
            await asyncio.sleep(3)
            memory.append(server.memory())
        apps = ask(collect=True)["apps"]
    result = f"{apps} apps left; {mb(memory[0])} after {CYCLES // 10:,}, {mb(memory[1])} after all"
    met = not apps and memory[1] <= 1.1 * memory[0]
    yield Row(f"{CYCLES:,} cycles of connect, play, leave", result, "none; within 10%", met)
