from random import Random

import pytest

from benchmarks.strength.arena import Computer, play
from benchmarks.strength.opponents import random_mover
from sshgame.ai import LEVELS
from sshgame.ai.players import choose
from sshgame.ai.pool.pool import LEAST_EFFORT
from sshgame.games import GAMES
from tests.support.games import pairwise_variants

VARIANTS = [
    pytest.param(name, options, id="-".join((name, *options.values())))
    for name, rules in GAMES.items()
    for options in pairwise_variants(rules)
]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_a_whole_match_is_legal_and_repeats_from_its_seed(game, options, level):
    players = (random_mover, Computer(level))
    first, again = (play(game, options, players, Random(1)) for _ in range(2))
    assert first == again


@pytest.mark.parametrize("game", GAMES)
def test_the_admiral_still_beats_a_random_mover_on_the_smallest_budget(game):
    players = (Computer("admiral", LEAST_EFFORT), random_mover)
    assert [play(game, {}, players, Random(seed))[0] for seed in range(3)] == [0, 0, 0]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", GAMES)
def test_setups_do_not_repeat(game, level):
    view = GAMES[game].view(GAMES[game].start({}), 1)
    assert len({choose(view, level, Random(seed)) for seed in range(50)}) == 50


@pytest.mark.parametrize("game", GAMES)
def test_the_admirals_first_move_varies(game):
    openings = set()
    rules = GAMES[game]
    for seed in range(20):
        random, state = Random(seed), rules.start({})
        for seat in (0, 1):
            state = rules.apply(state, seat, rules.random_setup(state.options, seat, random))
        openings.add(choose(rules.view(state, 0), "admiral", random))
    assert len(openings) >= 4
