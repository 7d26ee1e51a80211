"""Real servers, many players, and faults at moments chosen from a seed."""

import asyncio
import shutil
import signal
import sqlite3
from collections import Counter
from contextlib import ExitStack, closing
from random import Random

import psycopg

from tests.faults.player import Observations, ScriptedPlayer
from tests.support.games import SHOOTING_GAMES
from tests.support.openssh import make_key
from tests.support.server import Server

FINISHING_SECONDS = 150
# Two who still seek the same game will yet be paired.
UNFINISHED = (
    "SELECT 1 FROM matches WHERE ended_at IS NULL"
    " UNION ALL SELECT 1 FROM seeks GROUP BY game HAVING COUNT(*) > 1"
)


class FaultRun:
    """One server on SQLite or, given `postgres` and a database's `url`, three on that."""

    unfinished = UNFINISHED

    def __init__(self, folder, seed, *, players, postgres=None, url=None):
        self._folder, self._players, self._postgres, self._url = folder, players, postgres, url
        self._random = Random(seed)
        self.servers = [Server(folder / f"{n}", database=url) for n in range(3 if url else 1)]
        self.observed = Observations()
        self.faults = Counter()
        self.thinking = 0.1
        self.finishing = False

    def query(self, sql):
        if self._url:
            return self._postgres.query(sql, self._url)
        path = self.servers[0].state / "data" / "sshgame.db"
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            return database.execute(sql).fetchall()

    async def try_query(self, sql):
        try:
            return await asyncio.to_thread(self.query, sql)
        except (psycopg.OperationalError, sqlite3.OperationalError):
            return []

    async def play_through(self, faults):
        """Play through that many faults, then until every match is over."""
        with ExitStack() as running:
            first = running.enter_context(self.servers[0])
            for server in self.servers[1:]:
                shutil.copytree(first.state / "keys", server.state / "keys")
                running.enter_context(server)
            self._scripted_players = [self._new_player(number) for number in range(self._players)]
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(player.run()) for player in self._scripted_players]
                for fault in self._plan(faults):
                    await self._let_them_play()
                    await fault()
                await self._let_them_play()
                await self._finish()
                for task in tasks:
                    task.cancel()

    def _new_player(self, number):
        key = make_key(self._folder / f"key{number}")
        game = SHOOTING_GAMES[number % len(SHOOTING_GAMES)]
        return ScriptedPlayer(self, key, game, Random(self._random.random()))

    def _plan(self, count):
        kinds = [self._kill]
        if self._url:
            kinds = [self._kill, self._crash_postgres, self._kill, self._restart_postgres]
        plan = [kinds[number % len(kinds)] for number in range(count)]
        self._random.shuffle(plan)
        return plan

    async def _let_them_play(self):
        """Moves must be flowing, or a fault would test nothing."""
        for _ in range(2):
            target = self.observed.views + self._random.randint(1, 3) * self._players
            async with asyncio.timeout(FINISHING_SECONDS):
                while self.observed.views < target:
                    await asyncio.sleep(0.005)
            if line := self._random.choice(self._scripted_players).line:
                self.faults["connections cut"] += 1
                line.cut()

    async def _kill(self):
        self.faults["servers killed"] += 1
        server = self._random.choice(self.servers)
        assert server.running, server.log()
        server.kill()
        await asyncio.to_thread(server.start)

    async def _crash_postgres(self):
        self.faults["PostgreSQL crashes"] += 1
        await self._interrupt_postgres(signal.SIGQUIT)

    async def _restart_postgres(self):
        self.faults["PostgreSQL restarts"] += 1
        await self._interrupt_postgres(signal.SIGINT)

    async def _interrupt_postgres(self, how):
        await asyncio.to_thread(self._postgres.stop, how)
        try:
            await asyncio.sleep(self._random.choice((0, 0.5, 3)))
        finally:
            await asyncio.to_thread(self._postgres.start)

    async def _finish(self):
        self.finishing, self.thinking = True, 0
        deadline = asyncio.get_running_loop().time() + FINISHING_SECONDS
        while asyncio.get_running_loop().time() < deadline:
            await asyncio.sleep(0.2)
            seeking = any(player.seek_unanswered for player in self._scripted_players)
            if not (seeking or await asyncio.to_thread(self.query, self.unfinished)):
                return
