"""The posterior is held to a count of whole fleets that uses only the rules."""

from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from benchmarks.strength.arena import Computer
from sshgame.ai.shooting.evidence import Evidence
from sshgame.ai.shooting.habits import uniform_priors
from sshgame.ai.shooting.posterior import MAX_EXPLANATIONS, heat, placement_chances
from sshgame.games import GAMES
from sshgame.games.battleship.rules import Shot
from sshgame.games.shooting.fleets import all_placements, surroundings

STACKED = "place A1-E1 A2-D2 A3-C3 A4-C4 A5-B5"


def view_after(placement, shots, fleet="five"):
    rules = GAMES["battleship"]
    state = rules.start({"fleet": fleet})
    moves = [placement, *(f"fire {shot}" for shot in shots.split())]
    for move, seat in product(moves, (0, 1)):
        state = rules.apply(state, seat, rules.parse(move))
    return rules.view(state, 0)


def heat_map(view, limit=MAX_EXPLANATIONS, seed=0):
    evidence = Evidence.of(view)
    random = np.random.default_rng(seed)
    return heat(evidence, placement_chances(evidence, uniform_priors(view.fleet), random, limit))


def at(hot, name):
    return hot[(int(name[1:]) - 1) * 10 + ord(name[0]) - ord("A")]


def fits(ship, placement, volleys):
    unhit = set(placement)
    for volley in volleys:
        struck = unhit.intersection(volley.shots)
        unhit -= struck
        if (ship.name in volley.sunk) != bool(struck and not unhit):
            return False
        if isinstance(volley, Shot):
            if struck and volley.result == "miss":
                return False
        elif len(struck) != volley.hits.get(ship.name, 0) or (
            volley.hit_squares is not None and not struck <= set(volley.hit_squares)
        ):
            return False
    return True


def any_meet(layout):
    return any(surroundings(one).intersection(other) for one, other in combinations(layout, 2))


def counted_heat(view, most_fleets):
    volleys = [volley for volley in view.events if volley.seat == 0]
    choices = [[b for b in all_placements(s.length) if fits(s, b, volleys)] for s in view.fleet]
    if np.prod([len(placements) for placements in choices]) > most_fleets:
        return None
    hits = {v.square for v in volleys if isinstance(v, Shot) and v.result != "miss"}
    size, tried = sum(ship.length for ship in view.fleet), view.tried_by(0)
    counts, fleets = [0] * 100, 0
    for layout in product(*choices):
        squares = set().union(*layout)
        if len(squares) == size and hits <= squares and (view.may_touch or not any_meet(layout)):
            fleets += 1
            for square in squares - tried:
                counts[square.row * 10 + square.column] += 1
    return np.array(counts) / fleets


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("battleship", {"fleet": "five"}),
        ("battleship", {"fleet": "twin"}),
        ("battleship", {"touching": "no"}),
        ("salvo", {"reports": "ships"}),
        ("salvo", {"reports": "ships", "touching": "no"}),
        ("salvo", {"reports": "shots", "fleet": "five"}),
    ],
)
def test_heat_agrees_with_counting_every_fleet(game, options):
    rules, random, player = GAMES[game], Random(3), Computer("cadet")
    errors = []
    for _ in range(3):
        state = rules.start(options)
        while to_move := rules.to_move(state):
            view = rules.view(state, to_move[0])
            sampled = view.seat == 0 and view.turn and (game == "salvo" or view.turn % 8 == 1)
            if sampled and (counted := counted_heat(view, 30_000)) is not None:
                errors.append(np.abs(heat_map(view) - counted).max())
            state = rules.apply(state, view.seat, rules.parse(player(view, random)))
    assert len(errors) >= 8
    assert np.mean(errors) < 0.01
    # How far ships crowd each other is estimated, which is furthest out while little is known.
    assert max(errors) < 0.08


def test_a_plain_hit_did_not_sink():
    # The corner is walled in but for A1 B1 C1, and two hits there sank nothing.
    hot = heat_map(view_after("place F5-J5 F7-I7 A1-C1 A9-B9", "A2 B2 D1 A1 B1", "classic"))
    assert at(hot, "C1") == pytest.approx(1)


def test_a_sinking_keeps_every_line_of_hits_that_fits():
    # The destroyer that sank at E5 lies on D5 or on E4. The other hit is a second ship's.
    hot = heat_map(view_after("place A10-E10 A8-D8 E2-E4 D5-E5", "D5 E4 E5", "classic"))
    assert at(hot, "F4") > 0.25
    assert at(hot, "D6") > 0.25


def test_a_sample_of_the_explanations_agrees_with_all_of_them():
    view = view_after(STACKED, "A1 B1 C1 A2 B2 C2 A3 B3 B4 B5")
    full = heat_map(view, limit=10**7)
    samples = [heat_map(view, limit=100, seed=seed) for seed in range(40)]
    assert not np.allclose(samples[0], full, atol=0.001)
    assert np.abs(np.mean(samples, axis=0) - full).max() < 0.06


@pytest.mark.parametrize("limit", [1, MAX_EXPLANATIONS])
def test_the_most_unexplained_hits_that_a_fleet_allows(limit):
    hot = heat_map(view_after(STACKED, "A1 B1 C1 D1 A2 B2 C2 A3 B3 A4 B4 A5"), limit)
    assert hot.sum() == pytest.approx(5, abs=0.001)
