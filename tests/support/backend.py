"""A backend on a real store, with time that moves only when a test says so."""

import asyncio
import itertools
from random import Random

from sshgame.ai import ThinkingFailed
from sshgame.backend.accounts.visitor import FrontEnd, PublicKey, Visitor
from sshgame.backend.backend import Backend
from sshgame.backend.core.play_time import SystemClock
from sshgame.config import Limits, Settings
from sshgame.games import GAMES, Phase
from tests.support.puzzles import made_puzzle
from tests.support.server import LOOPBACK

_NUMBERS = itertools.count()


class FakeClock(SystemClock):
    def __init__(self):
        self.elapsed = 0.0

    def monotonic(self):
        return self.elapsed

    def wall(self, tx):
        return 1_800_000_000 + self.elapsed

    async def pause(self, seconds):
        await asyncio.sleep(0)


class RandomPool:
    """Stands in for the worker processes where a test is not about how computers think."""

    async def choose(self, view, level, seed, owner, earlier_setups):
        return str(GAMES[view.game].random_move(view, Random(seed)))

    async def make_puzzle(self, grade, seed, owner):
        return made_puzzle(grade)

    async def review(self, game, options, moves, seat, owner):
        raise ThinkingFailed("This pool makes no reviews.")


def key_of(name):
    return PublicKey(f"SHA256:{name}", "ssh-ed25519")


async def until(condition, timeout=30):
    """Wait for something that another task or server will bring about."""
    async with asyncio.timeout(timeout):
        while not (result := condition()):
            await asyncio.sleep(0.002)
    return result


async def catch_up(store):
    """Wait until PostgreSQL has answered every subscription, and sent every notification."""
    if store.shared:
        # A subscriber is first called once its LISTEN is answered, which comes after all that.
        heard = asyncio.Event()
        store.pubsub.subscribe(f"catching_up_{next(_NUMBERS)}", lambda _: heard.set())
        await heard.wait()


class World:
    """`open_store` is an async function that opens the same database each time."""

    def __init__(self, open_store, settings=None, pool=None, seed=1):
        self.open_store = open_store
        self.settings = settings or Settings(
            public_host="games.example", limits=Limits(exempt_addresses=LOOPBACK)
        )
        self.pool = pool or RandomPool()
        self.clock = FakeClock()
        self.random = Random(seed)
        self.backend = None

    async def start(self):
        self.backend = Backend(
            await self.open_store(),
            self.pool,
            self.settings,
            system_clock=self.clock,
            random=self.random,
        )
        await self.backend.start(ticking=False)
        await catch_up(self.backend.store)
        return self

    async def stop(self):
        await self.backend.close()
        await self.backend.store.close()

    async def crash(self):
        """Stop with no last word to the store."""
        await self.backend.tasks.cancel()
        await self.backend.store.close()
        await self.backend.tasks.cancel()

    async def settle(self):
        """Wait until every session has seen all that the store holds."""
        await self.backend.tasks.settle()
        if self.backend.store.shared:
            await catch_up(self.backend.store)
            await self.backend.tasks.settle()

    async def wait(self, seconds):
        """Let time pass with the service up."""
        await self.settle()
        self.clock.elapsed += seconds
        await self.backend.write(self._promise_beat)
        await self.backend.scheduler.tick()
        await self.settle()

    def _promise_beat(self, tx):
        # One long step stands for all the beats that would have come on time.
        tx.run("UPDATE service SET next_beat_at = ?", self.clock.wall(tx))

    async def enter(self, name=None, front=FrontEnd.SCREEN, address="127.0.0.1", **more):
        """As the account with this name, or as a guest. `session.events` collects its events."""
        key = key_of(name) if name else None
        session = await self.backend.enter(Visitor(front, address, key, name or "play", **more))
        session.events = []
        session.listen(session.events.append)
        return session

    async def pair(self, one, other, game="battleship", options=None, clock=None):
        """Begin a quick match, and return its handles in the order of their seats."""
        before = set(one.handles)
        config = self.backend.match_config(game, options, clock)
        await one.lobby.seek(config)
        await other.lobby.seek(config)
        await self.settle()
        (match_id,) = set(one.handles) - before
        return sorted(
            (one.handles[match_id], other.handles[match_id]), key=lambda handle: handle.seat
        )

    async def play(self, handles, moves=None):
        """Make random moves, set-ups included: this many, or to the end."""
        for _ in itertools.count() if moves is None else range(moves):
            await self.settle()
            if handles[0].view.game.phase is Phase.OVER:
                break
            handle = next(handle for handle in handles if handle.seat in handle.view.game.to_move)
            await handle.move(
                str(handle.view.config.game.random_move(handle.view.game, self.random))
            )
        await self.settle()
