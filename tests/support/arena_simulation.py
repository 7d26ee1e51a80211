"""An arena with no store: the real pairing and points, and matches decided by seeded dice."""

from collections import Counter, defaultdict
from random import Random

from sshgame.backend.competition.pairing import Field, plan
from sshgame.backend.competition.queries.competitions import CompetitionRow
from sshgame.backend.competition.queries.entrants import EntrantRow
from sshgame.backend.competition.scoring import WIN, rank_arena, with_result


class SimulatedArena(Field):
    def __init__(self, players, minutes=45, seed=1):
        blank = CompetitionRow(*[None] * 13)
        self.row = blank._replace(format="arena", minutes=minutes, end_time=minutes * 60)
        self.entrants = {number: EntrantRow("", number, number) for number in range(players)}
        self.now, self.in_play, self.blocks = 0, Counter(), set()
        self._random = Random(seed)
        self._ratings = [self._random.gauss(1500, 200) for _ in range(players)]
        self._ending = defaultdict(list)
        self.waits, self.places_apart = [], []
        self.meetings = Counter()
        self.straight_repeats = 0

    def is_free(self, entrant):
        return True

    def run(self):
        while not (steps := plan(self)).finished:
            for pairing in steps.begin:
                self._begin(*pairing.entrants)
            self.now += 1
            for pair in self._ending.pop(self.now, ()):
                self._end(*pair)
        idle = (row for row in self.entrants.values() if row.number not in self.in_play)
        self.longest_wait = max(*self.waits, *(self.now - row.free_time for row in idle), 0)
        return self

    def _begin(self, first, second):
        order = [ranked.entrant.number for ranked in rank_arena(self.entrants.values())]
        self.places_apart.append(abs(order.index(first) - order.index(second)))
        self.meetings[frozenset((first, second))] += 1
        self.straight_repeats += any(
            self.entrants[one].last_opponent == other
            for one, other in ((first, second), (second, first))
        )
        for own, other in ((first, second), (second, first)):
            assert own not in self.in_play
            row = self.entrants[own]
            self.in_play[own] = 1
            self.waits.append(self.now - row.free_time)
            first_moves = row.first_moves + (own == first)
            self.entrants[own] = row._replace(last_opponent=other, first_moves=first_moves)
        self._ending[self.now + self._random.randint(120, 360)].append((first, second))

    def _end(self, first, second):
        chance = 1 / (1 + 10 ** ((self._ratings[second] - self._ratings[first]) / 400))
        winner = first if self._random.random() < chance else second
        for own, other in ((first, second), (second, first)):
            del self.in_play[own]
            points = WIN * (own == winner)
            row = with_result(self.entrants[own], points, self._ratings[other], doubling=True)
            self.entrants[own] = row._replace(free_time=self.now)
