"""Two clients in a rated match of Battleship with a clock, played by keys."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from random import Random

from benchmarks.speed.client import (
    BATTLE,
    ENTER,
    ESCAPE,
    FLEET,
    LEFT,
    LOBBY,
    PATIENCE,
    PLACING,
    RIGHT,
    Client,
    a_few_at_a_time,
    sleep_until,
)
from benchmarks.speed.servers import Running
from sshgame.games import Square
from sshgame.games.squares import all_squares
from tests.support.openssh import ENTER_GAP


class Gunner:
    def __init__(self, client: Client, random: Random) -> None:
        self.client = client
        self.untried = random.sample(all_squares(10), 100)
        self.cursor = Square(4, 4)
        self.hands = asyncio.Lock()
        self._headings = next(
            y for y, row in enumerate(client.rows) if "A B C" in " ".join(row.split())
        )

    async def press_arrow(self) -> float:
        """Return when the screen named the new square."""
        async with self.hands:
            step = -1 if self.cursor.column % 2 else 1
            self.cursor = self.cursor.shifted(step, 0)
            self.client.send(LEFT if step < 0 else RIGHT)
            name = f"{self.cursor} "
            return await self.client.until(lambda: name in self.client.rows[self._headings])


class Duel:
    def __init__(self, one: Client, other: Client, random: Random) -> None:
        order = (one, other) if one.shows("Your shot") else (other, one)
        self.gunners = [Gunner(client, random) for client in order]
        self.shots = 0

    @classmethod
    async def begin(cls, one: Client, other: Client, queue: asyncio.Lock, random: Random) -> "Duel":
        """`queue` lets one pair seek at a time, so that these two meet."""
        both = (one, other)
        async with queue:
            for client in both:
                client.send(ENTER)
            for client in both:
                await client.sees(FLEET)
        # Whoever had to wait is given a moment before the new screen takes keys.
        for client in both:
            await client.sees(PLACING)
        await asyncio.sleep(ENTER_GAP)
        for client in both:
            client.send(ENTER)
        for client in both:
            await client.sees(BATTLE)
        for client in both:
            await client.until(lambda client=client: not client.shows("The battle begins"))
        return await cls(one, other, random).with_first_shots()

    async def with_first_shots(self) -> "Duel":
        """Until both have fired, the match has a short deadline."""
        for _ in self.gunners:
            await self.fire()
        return self

    async def fire(self) -> float:
        """Return when the opponent's screen showed the shot."""
        gunner, target = self.gunners[self.shots % 2], self.gunners[1 - self.shots % 2]
        self.shots += 1
        async with gunner.hands:
            square = gunner.cursor = gunner.untried.pop()
            gunner.client.send(str(square).replace("10", "0").lower().encode() + ENTER)
        return await target.client.sees(f"{gunner.client.name} fired at {square}:")

    async def resign(self) -> None:
        loser, winner = (gunner.client for gunner in self.gunners)
        for keys, words in ((ESCAPE, "Resign"), (b"r", "No, go back")):
            loser.send(keys)
            await loser.sees(words)
        loser.send(b"y")
        await winner.sees("resigned")

    def close(self) -> None:
        for gunner in self.gunners:
            gunner.client.close()


async def in_matches(servers: Sequence[Running], players: int) -> list[Duel]:
    """By way of the lobby and the set-up. With several servers, opponents are on different ones."""
    queue, random = asyncio.Lock(), Random(players)

    async def begin(number: int) -> Duel:
        hosts = (servers[(number + seat) % len(servers)] for seat in (0, 1))
        one, other = [await Client().open(host, LOBBY) for host in hosts]
        return await Duel.begin(one, other, queue, random)

    return await a_few_at_a_time(map(begin, range(players // 2)), 24)


async def in_matches_quickly(server: Running, players: int) -> list[Duel]:
    """The same matches in half the time: begun in plain mode, and resumed on the screen."""
    queue, random = asyncio.Lock(), Random(players)

    async def begin() -> Duel:
        both = Client(), Client()
        for client in both:
            await client.connect(server)
        plain = [await client.connection.create_process("plain") for client in both]

        async def both_type(line: str, answer: str) -> None:
            for process in plain:
                process.stdin.write(f"{line}\n")
            for process in plain:
                await asyncio.wait_for(process.stdout.readuntil(answer), PATIENCE)

        async with queue:
            await both_type("play battleship", "Set up your fleet")
        await both_type("place random", "Both fleets are placed")
        for client in both:
            await client.open_screen(BATTLE)
        return await Duel(*both, random).with_first_shots()

    return await a_few_at_a_time(begin() for _ in range(players // 2))


async def play(
    duels: Sequence[Duel], seconds: float, key_every: float = 4, shot_every: float = 20
) -> tuple[list[float], list[float]]:
    """Return the delays of keys and of shots, each counted from when it was due."""
    keys: list[float] = []
    shots: list[float] = []
    random, start = Random(1), time.perf_counter() + 0.5

    async def repeat(
        action: Callable[[], Awaitable[float]], every: float, delays: list[float]
    ) -> None:
        due = start + random.random() * every
        while due < start + seconds:
            since = await sleep_until(due)
            delays.append(await action() - since)
            due += every

    await asyncio.gather(
        *(repeat(duel.fire, shot_every / 2, shots) for duel in duels),
        *(repeat(gunner.press_arrow, key_every, keys) for duel in duels for gunner in duel.gunners),
    )
    return keys, shots
