"""Flagship's rows of the strength table, on a few seeded matches and with a small search."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.strength.arena import Computer, scores
from benchmarks.strength.flagship.conduct import Watched
from benchmarks.strength.flagship.rows import flagship_measures
from benchmarks.strength.released import ReleasedAdmiral
from sshgame.ai import LEVELS
from tests.support.flagship import RULES, after, position
from tests.support.openssh import need

pytestmark = pytest.mark.slow

QUICK_LEVELS = {level: Computer(level, effort=0.05) for level in LEVELS}
MEASURES = {measure.name: measure for measure in flagship_measures(QUICK_LEVELS)}


@pytest.mark.parametrize("name", ["formation", "wall", "fortress", "captain"])
def test_a_small_sample_does_not_rule_the_admirals_target_out(name):
    for figure in MEASURES[f"flagship: admiral v {name}"].run(2, name):
        assert any(map(figure.meets, figure.estimate)), figure


def test_higher_levels_beat_lower_ones():
    results = [
        score
        for lower, higher in zip(LEVELS, LEVELS[2:], strict=False)
        for score in scores("flagship", {}, QUICK_LEVELS[higher], QUICK_LEVELS[lower], 2, higher)
    ]
    assert sum(results) >= 5


def test_the_admiral_of_a_commit_plays_by_the_rules_and_beats_a_cadet():
    need("git")
    assert scores("battleship", {}, ReleasedAdmiral("HEAD"), Computer("cadet"), 2, "1") == [1, 1]


def test_foolish_moves_are_counted():
    script = ["move A1 A2", "move A2 A1", "attack D3 D4 D5"]
    watched = Watched(lambda view, random: script.pop(0))
    state = position("A1=10 D3=2", "H8=10 D5=8*")
    for reply in ("move H8 H7", "move H7 H6", "move H6 H5"):
        state = after(state, watched(RULES.view(state, 0), Random(1)), reply)
    assert replace(watched, player=None) == Watched(None, moves=3, undone=1, attacks=1, doomed=1)
