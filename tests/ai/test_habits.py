"""What the admiral expects of fleets in Battleship and Salvo."""

from random import Random

import numpy as np
import pytest

from benchmarks.strength.arena import Computer, turns_to_sink
from benchmarks.strength.fleets import Habit, peoples_layout
from sshgame.ai.shooting.habits import expect
from sshgame.ai.shooting.placements import CORNERS, RIM, RINGS, indices, placements_of
from sshgame.games.shooting.fleets import FLEETS, PlaceFleet, random_layout

CLASSIC = FLEETS["classic"]
CORNERED_DESTROYER = Habit(("off-rim", "off-rim", "off-rim", "corner"))


def layouts(place, count, fleet=CLASSIC):
    random = Random(4)
    return tuple(place(fleet, random) for _ in range(count))


def chance_of(squares, earlier, ship, fleet=CLASSIC):
    placements = placements_of(fleet)
    weights = sum(prior.chance * prior.weights for prior in expect(fleet, earlier).priors)
    return weights[placements.of_ship[ship] & (placements.cover @ squares > 0)].sum()


def test_the_fitted_fleets_use_the_squares_as_people_do():
    use = np.zeros(100)
    for layout in layouts(peoples_layout, 10_000, FLEETS["five"]):
        use[indices(square for ship in layout for square in ship)] += 100 / 10_000
    assert 16 < use[RIM].min() < use[RIM].max() < 21
    assert use[RINGS >= 3].mean() == pytest.approx(15, abs=1)


def test_each_ship_has_a_habit_of_its_own():
    earlier = layouts(CORNERED_DESTROYER, 4)
    assert chance_of(CORNERS, (), ship=3) < 0.15 < 0.7 < chance_of(CORNERS, earlier, ship=3)
    assert chance_of(RIM, earlier, ship=0) < chance_of(RIM, (), ship=0)


def test_a_habit_is_carried_over_to_the_like_ship_of_another_fleet():
    earlier = layouts(CORNERED_DESTROYER, 4)
    assert chance_of(CORNERS, earlier, ship=4, fleet=FLEETS["five"]) > 0.7


def test_ships_that_never_touched_are_expected_apart():
    assert expect(CLASSIC).touching == 1
    assert expect(CLASSIC, layouts(Habit(("anywhere",) * 4), 8)).touching < 0.2
    assert expect(CLASSIC, layouts(random_layout, 8)).touching > 0.7


@pytest.mark.parametrize(("game", "most"), [("battleship", 22), ("salvo", 4)])
def test_the_same_fleet_a_third_time_is_sunk_at_once(game, most):
    for layout in layouts(random_layout, 5):
        admiral = Computer("admiral", earlier_setups=[str(PlaceFleet.of(layout))] * 2)
        assert turns_to_sink(game, {}, admiral, layout, "1") <= most


def test_a_player_cannot_train_the_admiral_to_look_in_the_wrong_place():
    (bait,) = layouts(CORNERED_DESTROYER, 1)
    admiral = Computer("admiral", earlier_setups=[str(PlaceFleet.of(bait))] * 10)
    shots = [
        turns_to_sink("battleship", {}, admiral, each, "1") for each in layouts(random_layout, 20)
    ]
    assert np.mean(shots) < 48
