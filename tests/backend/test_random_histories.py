"""Random histories of seeking, joining, moving, dropping, returning, waiting and restarting."""

import asyncio
from collections import Counter
from random import Random

import pytest

from sshgame.backend.core.errors import Refusal
from sshgame.backend.match.allowed import SeatAction
from sshgame.backend.match.model.state import ControlAction
from sshgame.backend.match.queries import matches

NAMES = ["ada", "bob", "cy", "dee"]
ENDINGS = set(ControlAction) - {ControlAction.OFFER, ControlAction.DECLINE}


class Crowd:
    def __init__(self, world, seed):
        self.world = world
        self.random = Random(seed)
        self.codes = ["222-222"]
        self.shown = {}
        self.results = {}

    @property
    def sessions(self):
        return list(self.world.backend.sessions.values())

    def config(self):
        game, clock = self.random.choice([("battleship", "1+0"), ("salvo", "none")])
        return self.world.backend.match_config(game, clock=clock)

    async def step(self, session):
        random = self.random
        handles = [
            handle for handle in session.handles.values() if handle.seat in handle.view.game.to_move
        ]
        choice = random.choices(
            ["seek", "host", "join", "cancel", "computer", "move", "action", "drop", "return"],
            [6, 2, 2, 1, 1, 30, 3, 1, 4],
        )[0]
        if choice == "seek":
            await session.lobby.seek(self.config())
        elif choice == "host":
            self.codes.append((await session.lobby.host(self.config())).code)
        elif choice == "join":
            await session.lobby.join(self.codes[-1])
        elif choice == "cancel":
            await session.lobby.cancel()
        elif choice == "computer":
            await session.lobby.play_computer(self.config(), "cadet")
        elif choice == "move" and handles:
            view = (handle := random.choice(handles)).view
            await handle.move(str(view.config.game.random_move(view.game, random)), view.game.turn)
        elif choice == "action" and session.handles:
            handle = random.choice(list(session.handles.values()))
            action = random.choice(["resign", "abort", "offer_draw", "claim", "rematch", "leave"])
            await handle.perform(SeatAction(action))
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
        handles = [handle for session in self.sessions for handle in session.handles.values()]
        assert set(Counter((handle.id, handle.seat) for handle in handles).values()) <= {1}
        for handle in handles:
            view = handle.view
            assert view.players[0].player_id != view.players[1].player_id
            assert view.players[handle.seat].present
            assert view.seq >= self.shown.get(handle.id, 0)
            self.shown[handle.id] = view.seq
            if view.game.outcome:
                assert self.results.setdefault(handle.id, view.game.outcome) == view.game.outcome
        for session in self.sessions:
            held = await self.world.backend.read(lambda tx, s=session: matches.held_by(tx, s.id))
            assert sorted(held) == sorted(session.handles)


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

    stored, leftovers, ratings_made = await world.backend.read(everything)
    assert len(stored) > 5 and leftovers == [0, 0] and len(world.backend.matches) == 0
    assert ratings_made == 2 * sum(match.header.rated for match in stored)
    for header, _, actions, *_ in stored:
        assert header.reason and header.due_time is None
        assert not ENDINGS.intersection(action.text for action in actions[:-1])
        assert len(actions) >= crowd.shown.get(header.id, 0)
        if seen := crowd.results.get(header.id):
            assert (header.winner, header.reason) == (seen.winner, seen.reason)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
