"""A player who keeps playing rated matches over SSH, and notes all that it is shown."""

import asyncio
import itertools
import json
from collections import defaultdict
from contextlib import suppress

from tests.support.openssh import Light, asyncssh, fingerprint

SQUARES = [f"{column}{row}" for column, row in itertools.product("ABCDEFGHIJ", range(1, 11))]
RETRY_SECONDS = 0.2

OWN = "player_id = (SELECT player_id FROM player_keys WHERE fingerprint = '{0}')"
PLAYER_STATUS = (
    f"SELECT (SELECT MAX(match_id) FROM seats WHERE {OWN} AND ended_at IS NULL),"
    f" (SELECT COUNT(*) FROM seeks WHERE {OWN}), (SELECT COUNT(*) FROM sessions WHERE {OWN})"
)


def view_hash(events, setup):
    return hash(json.dumps([events, setup], sort_keys=True))


class Observations:
    """What all the players were shown, and what they sent."""

    def __init__(self):
        self.shown = defaultdict(set)
        """By match: (seq, seat, view_hash)."""
        self.furthest = defaultdict(int)
        self.sent = {}
        """By match, seat and turn."""
        self.ordered = {}
        """The queues that were sent, by match, seat and turn."""
        self.queues = defaultdict(set)
        """Those that the server said it had, by match: (seat, shots fired by then, squares)."""
        self.problems = []
        self.views = self.connections = self.repeats = 0


class ScriptedPlayer:
    resign_chance = 0.02

    def __init__(self, run, key, game, random):
        self._run, self._key, self._game, self._random = run, key, game, random
        self._observed = run.observed
        self._status_query = PLAYER_STATUS.format(fingerprint(key))
        self.seek_unanswered = False
        self.line = None
        self._seats = {}

    async def run(self):
        while True:
            with suppress(OSError, EOFError, asyncssh.Error):
                server = self._random.choice(self._run.servers)
                async with Light(server, "api", key=self._key) as self.line:
                    await self._play()
            await asyncio.sleep(RETRY_SECONDS)

    async def _play(self):
        self._view = self._moved = None
        self._events, self._floor, self._sought = defaultdict(list), {}, False
        self._seek_in_doubt = self.seek_unanswered
        if (await self.line.receive())["type"] != "hello":
            return
        self._observed.connections += 1
        await self._find_a_match()
        while True:
            try:
                async with asyncio.timeout(RETRY_SECONDS * 2):
                    message = await self.line.receive()
            except TimeoutError:
                # In a match it asks for nothing, so a view that never came stalls the match.
                if self._seek_in_doubt or not self._view:
                    await self._find_a_match()
                if self._view:
                    await self._move()
                continue
            if message["type"] == "view":
                self._see(message)
                await (self._move() if self._view else self._find_a_match())
            elif message["type"] == "waiting":
                self.seek_unanswered = False
            elif message["type"] == "orders":
                self._see_orders(message["match"], message["squares"])
            elif message["type"] == "error":
                self._refused(message)

    def _refused(self, error):
        if error["code"] == "limit":
            self._moved, self._floor = None, {}
            self.seek_unanswered = self._seek_in_doubt
        # A move is illegal if it is sent again after its answer was lost, or if the match is over.
        elif error["code"] != "illegal":
            self._observed.problems.append(f"unexpected error: {error}")

    async def _find_a_match(self):
        """It asks the database, so it never has two seeks, and two matches are never its fault."""
        if self.seek_unanswered and not self._seek_in_doubt:
            return
        for match_id, seeks, sessions in await self._run.try_query(self._status_query):
            if self._seek_in_doubt and sessions == 1:
                self.seek_unanswered = self._seek_in_doubt = False
            if match_id:
                # The view of a match that this connection sought must come unasked.
                if match_id not in self._floor and not self._sought:
                    self._floor[match_id] = self._observed.furthest[match_id]
                    self.line.send({"type": "resume", "match": match_id})
            elif not (seeks or self._run.finishing or self._seek_in_doubt):
                self.seek_unanswered = self._sought = True
                self.line.send({"type": "seek", "game": self._game, "clock": "30+30"})

    def _see(self, view):
        observed, match_id, seat = self._observed, view["match"], view["seat"]
        if view["seq"] < self._floor.get(match_id, 0):
            observed.problems.append(f"{match_id} went back to {view['seq']}: a move is lost")
        self._floor[match_id] = view["seq"]
        events = self._events[match_id]
        # A resume that was refused in an outage may have been stored, and is then answered twice.
        again = events[view["first_event"] :]
        if view["first_event"] > len(events) or view["events"][: len(again)] != again:
            observed.problems.append(f"{match_id} has another history at {view['seq']}")
        observed.repeats += bool(again)
        events[view["first_event"] :] = view["events"]
        observed.views += 1
        observed.shown[match_id].add((view["seq"], seat, view_hash(events, view["setups"][seat])))
        observed.furthest[match_id] = max(observed.furthest[match_id], view["seq"])
        self._seats[match_id] = seat
        self._see_orders(match_id, view["orders"])
        if not view["result"]:
            self._view = view
        elif not self._view or self._view["match"] == match_id:
            self._view, self._sought = None, False

    def _see_orders(self, match_id, squares):
        if squares:
            seat = self._seats[match_id]
            fired = sum(event["seat"] == seat for event in self._events[match_id])
            self._observed.queues[match_id].add((seat, fired, tuple(squares)))

    def _give_orders(self, view, turn):
        """Only where there are none, so that every queue must run until it hits."""
        can = view["game"] == "battleship" and view["phase"] == "play" and not view["orders"]
        if can and turn not in self._observed.ordered:
            squares = self._observed.ordered[turn] = self._untried(view, self._random.randint(0, 4))
            self.line.send({"type": "orders", "match": view["match"], "squares": squares})

    async def _move(self):
        view = self._view
        turn = (view["match"], view["seat"], view["turn"])
        if view["seat"] not in view["to_move"]:
            self._give_orders(view, turn)
            return
        if self._moved == turn:
            return
        self._moved = turn
        await asyncio.sleep(self._random.uniform(0, self._run.thinking))
        if view["turn"] > 2 and self._random.random() < self.resign_chance:
            self.line.send({"type": "resign", "match": view["match"]})
            return
        move = self._observed.sent.setdefault(turn, self._choose(view))
        self.line.send({"type": "move", "match": view["match"], "turn": view["turn"], "move": move})

    def _choose(self, view):
        if view["phase"] == "setup":
            return "place random"
        return " ".join(["fire", *self._untried(view, view["allowance"][view["seat"]])])

    def _untried(self, view, count):
        own = [event for event in self._events[view["match"]] if event["seat"] == view["seat"]]
        tried = {square for event in own for square in event.get("shots") or [event["shot"]]}
        untried = [square for square in SQUARES if square not in tried]
        return self._random.sample(untried, min(count, len(untried)))
