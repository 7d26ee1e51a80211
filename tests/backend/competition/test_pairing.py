from collections import Counter
from itertools import combinations

import pytest

from sshgame.backend.competition.opponents import league_schedule
from tests.support.arena_simulation import SimulatedArena


@pytest.mark.parametrize(
    ("players", "minutes", "longest_wait"),
    [(2, 45, 30), (3, 45, 368), (12, 45, 200), (200, 12, 60)],
)
def test_nobody_starves_or_meets_their_last_opponent(players, minutes, longest_wait):
    arena = SimulatedArena(players, minutes).run()
    assert arena.longest_wait <= longest_wait
    assert min(row.played for row in arena.entrants.values()) >= minutes // 9
    assert arena.straight_repeats == (arena.meetings.total() - 1 if players == 2 else 0)


def test_a_league_of_any_size_meets_once_and_shares_first_moves():
    for size in range(3, 33):
        schedule = league_schedule(range(size))
        assert sorted(map(sorted, schedule)) == list(map(list, combinations(range(size), 2)))
        first_moves = Counter(first for first, _ in schedule)
        assert all(abs(2 * first_moves[each] - (size - 1)) <= 1 for each in range(size))
