"""Random histories of seeking, joining, moving, dropping, returning, waiting and restarting."""

import asyncio
from collections import Counter
from random import Random

import pytest

from sshgame.play import Refusal
from sshgame.play.match import Word
from sshgame.store import matches

NAMES = ["ada", "bob", "cy", "dee"]
ENDINGS = set(Word) - {Word.OFFER, Word.DECLINE}


class Crowd:
    def __init__(self, world, seed):
        self.world = world
        self.random = Random(seed)
        self.codes = ["222-222"]
        self.shown = {}
        self.results = {}

    @property
    def sessions(self):
        return list(self.world.hall.sessions.values())

    def terms(self):
        game, clock = self.random.choice([("battleship", "1+0"), ("salvo", "none")])
        return self.world.hall.terms(game, clock=clock)

    async def step(self, session):
        random = self.random
        tables = [
            table for table in session.tables.values() if table.seat in table.view.game.to_move
        ]
        choice = random.choices(
            ["seek", "host", "join", "cancel", "computer", "move", "manner", "drop", "return"],
            [6, 2, 2, 1, 1, 30, 3, 1, 4],
        )[0]
        if choice == "seek":
            await session.lobby.seek(self.terms())
        elif choice == "host":
            self.codes.append((await session.lobby.host(self.terms())).code)
        elif choice == "join":
            await session.lobby.join(self.codes[-1])
        elif choice == "cancel":
            await session.lobby.cancel()
        elif choice == "computer":
            await session.lobby.computer(self.terms(), "cadet")
        elif choice == "move" and tables:
            view = (table := random.choice(tables)).view
            await table.move(str(view.terms.game.random_move(view.game, random)), view.game.turn)
        elif choice == "manner" and session.tables:
            table = random.choice(list(session.tables.values()))
            manner = random.choice(["resign", "abort", "draw", "claim", "rematch", "leave"])
            await (getattr(table, manner)() or asyncio.sleep(0))
        elif choice == "drop":
            session.end("Dropped.")
        elif choice == "return" and session.live_match:
            await session.lobby.resume(session.live_match.id)

    async def round(self):
        world, random = self.world, self.random
        while len(self.sessions) < 5:
            await world.enter(random.choice(NAMES))
        steps = [self.step(session) for session in random.choices(self.sessions, k=5)]
        for result in await asyncio.gather(*steps, return_exceptions=True):
            if result is not None and not isinstance(result, Refusal):
                raise result
        await world.settle()
        await self.check()
        if random.random() < 0.15:
            await world.wait(random.choice([1, 20, 100]))
        if random.random() < 0.04:
            await random.choice([world.crash, world.stop])()
            await world.start()

    async def check(self):
        tables = [table for session in self.sessions for table in session.tables.values()]
        assert set(Counter((table.id, table.seat) for table in tables).values()) <= {1}
        for table in tables:
            view = table.view
            assert view.players[0].player_id != view.players[1].player_id
            assert view.players[table.seat].present
            assert view.seq >= self.shown.get(table.id, 0)
            self.shown[table.id] = view.seq
            if view.game.outcome:
                assert self.results.setdefault(table.id, view.game.outcome) == view.game.outcome
        for session in self.sessions:
            held = await self.world.hall.read(lambda tx, s=session: matches.held_by(tx, s.id))
            assert sorted(held) == sorted(session.tables)


@pytest.mark.parametrize("seed", range(3))
async def test_any_history_keeps_the_promises(world, seed, caplog):
    crowd = Crowd(world, seed)
    for _ in range(70):
        await crowd.round()
    for session in crowd.sessions:
        session.end("Home time.")
    for _ in range(3):
        await world.wait(3600)

    def everything(tx):
        ids = tx.column("SELECT id FROM matches")
        leftovers = [tx.value(f"SELECT COUNT(*) FROM {table}") for table in ("seeks", "sessions")]
        rated = tx.value("SELECT COUNT(*) FROM rating_history")
        return [matches.load(tx, each) for each in ids], leftovers, rated

    stored, leftovers, ratings_made = await world.hall.read(everything)
    assert len(stored) > 5 and leftovers == [0, 0] and len(world.hall.matches) == 0
    assert ratings_made == 2 * sum(match.header.rated for match in stored)
    for header, _, actions, _ in stored:
        assert header.reason and header.due_time is None
        assert not ENDINGS.intersection(action.text for action in actions[:-1])
        assert len(actions) >= crowd.shown.get(header.id, 0)
        if seen := crowd.results.get(header.id):
            assert (header.winner, header.reason) == (seen.winner, seen.reason)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
