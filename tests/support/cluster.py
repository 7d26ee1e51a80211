"""Several backends on one PostgreSQL database, with one fake time."""

import asyncio

from tests.support.backend import FakeClock, World, until


class Cluster:
    """Nothing here prompts a backend to read: notifications must arrive."""

    def __init__(self, open_store):
        self._open_store = open_store
        self.worlds = []
        self.clock = FakeClock()

    async def start(self, count):
        """Start this many more servers."""
        for _ in range(count):
            world = World(self._open_store, seed=len(self.worlds))
            world.clock = self.clock
            self.worlds.append(await world.start())
        return self

    async def stop(self):
        for world in self.worlds:
            await world.stop()

    async def kill(self, world):
        self.worlds.remove(world)
        await world.crash()

    async def wait(self, seconds, *, stalled=None):
        """Let time pass with every server up, or all but the stalled one."""
        backends = [world.backend for world in self.worlds if world is not stalled]
        for backend in backends:
            await backend.tasks.settle()
        self.clock.elapsed += seconds

        def as_if_all_had_beaten(tx):
            tx.run("UPDATE service SET next_beat_at = ?", self.clock.wall(tx))
            for backend in backends:
                sql = "UPDATE servers SET expiry_time = expiry_time + ? WHERE id = ?"
                tx.run(sql, seconds, backend.server_id)

        await backends[0].write(as_if_all_had_beaten)
        await asyncio.gather(*(backend.scheduler.tick() for backend in backends))
        for backend in backends:
            await backend.tasks.settle()

    async def pair(self, one, other, clock=None, moves=0):
        """Begin a quick match, and return its handles in the order of their seats."""
        config = one.backend.match_config("battleship", None, clock)
        await one.lobby.seek(config)
        await other.lobby.seek(config)
        await until(lambda: one.handles and other.handles)
        handles = sorted((*one.handles.values(), *other.handles.values()), key=lambda h: h.seat)
        await self.play(handles, moves)
        await self.settle()
        return handles

    async def settle(self):
        """Wait until every server has heard, and acted on, all that has been stored."""
        for world in self.worlds:
            await world.backend.tasks.settle()
        for world in self.worlds:
            await world.settle()

    async def play(self, handles, moves):
        for _ in range(moves):
            handle = next(handle for handle in handles if handle.seat in handle.view.game.to_move)
            move = handle.view.config.game.random_move(handle.view.game, self.worlds[0].random)
            await handle.move(str(move))
            await until(lambda: len({handle.view.seq for handle in handles}) == 1)
