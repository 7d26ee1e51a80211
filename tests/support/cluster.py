"""Several halls on one PostgreSQL database, with one fake time."""

import asyncio

from tests.support.hall import World, until


class Cluster:
    """Unlike `World.settle`, nothing here prompts a hall to look: news must come by its hints."""

    def __init__(self, open_store):
        self._open_store = open_store
        self.worlds = []

    async def start(self, count):
        worlds = [World(self._open_store, seed=number) for number in range(count)]
        self.clockwork = worlds[0].clockwork
        for world in worlds:
            world.clockwork = self.clockwork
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
        halls = [world.hall for world in self.worlds if world is not stalled]
        for hall in halls:
            await hall.tasks.settle()
        self.clockwork.elapsed += seconds

        def as_if_all_had_beaten(tx):
            tx.run("UPDATE service SET next_beat_at = ?", self.clockwork.wall(tx))
            for hall in halls:
                sql = "UPDATE servers SET expiry_time = expiry_time + ? WHERE id = ?"
                tx.run(sql, seconds, hall.server_id)

        await halls[0].write(as_if_all_had_beaten)
        await asyncio.gather(*(hall.upkeep.tick() for hall in halls))
        for hall in halls:
            await hall.tasks.settle()

    async def pair(self, one, other, clock=None, moves=0):
        """Begin a quick match, and return its tables in the order of their seats."""
        terms = one.hall.terms("battleship", None, clock)
        await one.lobby.seek(terms)
        await other.lobby.seek(terms)
        await until(lambda: one.tables and other.tables)
        tables = sorted((*one.tables.values(), *other.tables.values()), key=lambda t: t.seat)
        await self.play(tables, moves)
        return tables

    async def play(self, tables, moves):
        for _ in range(moves):
            table = next(table for table in tables if table.seat in table.view.game.to_move)
            move = table.view.terms.game.random_move(table.view.game, self.worlds[0].random)
            await table.move(str(move))
            await until(lambda: len({table.view.seq for table in tables}) == 1)
