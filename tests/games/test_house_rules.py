from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from sshgame.games import GAMES, SEATS, Illegal
from sshgame.games.battleship.rules import certain_water
from sshgame.games.shooting.fleets import (
    FLEETS,
    PlaceFleet,
    Ship,
    all_placements,
    lay_out,
    move_ship,
    random_layout,
)
from tests.support.games import SEA_FLEET, SHOOTING_GAMES

BATTLESHIP = GAMES["battleship"]
SEA = {"fleet": "ten", "touching": "no"}


def after(game, options, setup, *shots):
    state = game.start(options)
    for text in (setup, setup, *(f"fire {shot}" for shot in shots)):
        state = game.apply(state, game.to_move(state)[0], game.parse(text))
    return state


def kept_apart(layout):
    return all(
        max(abs(a.column - b.column), abs(a.row - b.row)) > 1
        for one, other in combinations(layout, 2)
        for a, b in product(one, other)
    )


@pytest.mark.parametrize(("again", "seats"), [("hit", [0, 0, 0, 1, 1, 0]), ("no", [0, 1] * 3)])
def test_who_fires_after_a_hit_a_sinking_and_a_miss(again, seats):
    state = after(
        BATTLESHIP, {**SEA, "again": again}, SEA_FLEET, "A1", "A7", "J10", "B1", "J9", "J8"
    )
    assert [shot.seat for shot in state.volleys] == seats
    assert BATTLESHIP.turn(state) == 7


@pytest.mark.parametrize("game", SHOOTING_GAMES)
@pytest.mark.parametrize("destroyer", ["A2-B2", "F1-G1", "F2-F3"])
def test_ships_may_meet_at_a_side_an_end_or_a_corner_only_by_default(game, destroyer):
    setup = f"place A1-E1 A5-D5 A7-C7 {destroyer}"
    assert after(GAMES[game], {}, setup).layouts[0]
    with pytest.raises(Illegal, match=r"The destroyer may not touch the battleship at [AE]1"):
        after(GAMES[game], {"touching": "no"}, setup)


def test_a_ship_of_one_square_is_written_either_way_and_no_other_is():
    assert str(BATTLESHIP.parse(SEA_FLEET)).endswith("A7-A7 C7-C7 E7-E7 G7-G7")
    with pytest.raises(Illegal, match="battleship is 4 long"):
        after(BATTLESHIP, SEA, SEA_FLEET.replace("A1-D1", "A1"))


def test_ten_ships_fire_ten_shots_and_a_sunk_one_falls_silent():
    salvo = GAMES["salvo"]
    row_9, row_10 = (" ".join(f"{column}{row}" for column in "ABCDEFGHIJ") for row in (9, 10))
    state = after(salvo, SEA, SEA_FLEET, row_9.replace("A9", "A7"), row_10)
    assert salvo.view(state, None).allowance == (10, 9)


def test_a_random_fleet_kept_apart_is_uniform():
    fleet, random = (Ship("long", 9, 1), Ship("longer", 10, 1)), Random(1)
    legal = list(filter(kept_apart, product(all_placements(9), all_placements(10))))
    drawn = Counter(random_layout(fleet, random, may_touch=False) for _ in range(20 * len(legal)))
    assert drawn.keys() == set(legal)
    # Chi-squared, whose mean is one for each layout.
    assert sum((count - 20) ** 2 / 20 for count in drawn.values()) < 1.2 * len(legal)


def test_water_is_certain_at_a_hits_corners_and_round_a_wreck():
    def water(options, *shots):
        view = BATTLESHIP.view(after(BATTLESHIP, {**options, "again": "hit"}, SEA_FLEET, *shots), 0)
        return " ".join(sorted(map(str, certain_water(view, 1))))

    assert water(SEA, "B1") == "A2 C2"
    assert water(SEA, "A5", "B5", "C5") == "A4 A6 B4 B6 C4 C6"
    assert water({"fleet": "ten"}, "A5", "B5") == ""


@pytest.mark.parametrize("fleet", FLEETS)
def test_certain_water_never_holds_a_ship_and_needs_no_secret(fleet):
    random, state, marked = Random(fleet), BATTLESHIP.start({"fleet": fleet, "touching": "no"}), 0
    while seats := BATTLESHIP.to_move(state):
        move = BATTLESHIP.random_move(BATTLESHIP.view(state, seats[0]), random)
        state = BATTLESHIP.apply(state, seats[0], move)
        for owner in SEATS:
            water = certain_water(BATTLESHIP.view(state, None), owner)
            assert water == certain_water(BATTLESHIP.view(state, owner), owner)
            assert water.isdisjoint(set().union(*state.layouts[owner] or ()))
            marked += len(water)
    assert marked


@pytest.mark.parametrize("may_touch", [True, False])
def test_the_others_make_way_for_a_ship_wherever_it_goes(may_touch):
    fleet, random = FLEETS["ten"], Random(2)
    layout = random_layout(fleet, random, may_touch=may_touch)
    for _ in range(150):
        ship = random.randrange(len(fleet))
        wanted = random.choice(all_placements(fleet[ship].length))
        layout = move_ship(layout, ship, wanted, random, may_touch=may_touch)
        assert layout[ship] == wanted
        assert lay_out(fleet, PlaceFleet.of(layout)) == layout
        assert may_touch or kept_apart(layout)
