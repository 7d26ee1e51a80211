"""The model of material, and the commands that fit the admiral and rate the levels."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.strength.arena import Computer, play
from benchmarks.strength.flagship import fit_material
from benchmarks.strength.flagship.fit_weights import AGAINST_DRAWS, KINDS, Fitting, shifted
from benchmarks.strength.ratings import ratings_from
from sshgame.ai.flagship.material import features, material_of
from sshgame.ai.flagship.ranks import RANK, SUBCHASER, SUBMARINE
from sshgame.ai.flagship.weights import FITTED, Share, Size

WHOLE = (4, 4, 3, 3, 2, 2, 1, 1)


def without(rank, count=1):
    return tuple(ships - count * (each == rank) for each, ships in enumerate(WHOLE))


def material(ours=WHOLE, theirs=WHOLE):
    return material_of((ours, ours, theirs, theirs), FITTED.secrecy)


def test_one_sides_lead_is_the_others_deficit():
    ahead, behind = material(theirs=without(RANK[8])), material(ours=without(RANK[8]))
    assert ahead.lead == pytest.approx(-behind.lead)
    assert ahead.chance > material().chance == 0.5


def test_a_ship_is_worth_more_for_being_the_last_and_less_with_nothing_to_hunt():
    start = material().our_worth
    assert material(ours=without(SUBMARINE, 3)).our_worth[SUBMARINE] > start[SUBMARINE]
    assert material(theirs=without(SUBMARINE, 4)).our_worth[SUBCHASER] < start[SUBCHASER]


def test_fitting_finds_which_ship_wins_matches():
    def lead(ours, theirs):
        return features(np.array([[ours, ours, theirs, theirs]], float))

    won, lost = lead(WHOLE, without(RANK[3])), lead(without(RANK[3]), without(RANK[8]))
    courses = [fit_material.Course(won, 1), fit_material.Course(lost, 0)] * 200
    model = fit_material.fit(courses)
    assert won @ model > 2 > -2 > lost @ model


def test_a_match_is_sampled_from_reds_side():
    winner, moves = play("flagship", {}, (Computer("cadet"), Computer("captain")), Random(2))
    course = fit_material.course(({}, moves))
    assert (winner, course.result) == (1, 0)
    assert course.features[-1, : len(WHOLE)].sum() < 0


@pytest.mark.parametrize("times", [-9, 9])
def test_no_shift_takes_a_weight_out_of_its_range(times):
    weights = shifted(FITTED, dict.fromkeys(KINDS, 1), times)
    for name, kind in KINDS.items():
        value = getattr(weights, name)
        assert (value - getattr(FITTED, name)) * times > 0
        assert value > 0 or kind not in (Size, Share)
        assert value < 1 or kind != Share


def test_a_weight_moves_towards_the_side_that_wins(monkeypatch):
    def bolder_wins(self, player, opponent, seed):
        return float(player.weights.boldness > opponent.weights.boldness)

    monkeypatch.setattr(Fitting, "_score", bolder_wins)
    start = replace(FITTED, boldness=0)
    *_, end = Fitting(work=0, pool_share=0).run(start, range(200), "1")
    assert end.boldness > 1
    assert end.trap == pytest.approx(start.trap, abs=0.1)
    for name in AGAINST_DRAWS:
        assert getattr(end, name) == pytest.approx(getattr(start, name))


def test_ratings_follow_from_the_scores():
    steps = [[1] * won + [0] * (1000 - won) for won in (500, 760, 640, 909)]
    assert ratings_from(steps) == (1300, 1300, 1500, 1600, 2000)
