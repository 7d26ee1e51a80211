from collections import Counter
from random import Random

import pytest

from sshgame.games import GAMES, Illegal, Malformed, Outcome, Reason
from sshgame.games.shooting.fleets import Ship, all_placements, random_layout

GAME = GAMES["battleship"]
FLEET = "place A1-E1 A2-D2 A3-C3 A4-B4"
SHIPS = ["A1", "B1", "C1", "D1", "E1", "A2", "B2", "C2", "D2", "A3", "B3", "C3", "A4", "B4"]
WATER = [f"{column}{row}" for row in (9, 10) for column in "ABCDEFGHIJ"]


def act(state, seat, text):
    return GAME.apply(state, seat, GAME.parse(text))


def after(shots, fleet=FLEET):
    """Seat 0 has fired these, and seat 1 has missed in between."""
    state = act(act(GAME.start({}), 0, FLEET), 1, fleet)
    for shot, miss in zip(shots, WATER, strict=False):
        state = act(state, 0, f"fire {shot}")
        if not GAME.outcome(state):
            state = act(state, 1, f"fire {miss}")
    return state


def answers(state):
    return [event.as_json() for event in GAME.view(state, 0).events if event.seat == 0]


def test_only_a_sinking_names_the_ship():
    assert answers(after(["J1", "A4", "B4"])) == [
        {"seat": 0, "shot": "J1", "result": "miss", "ship": None},
        {"seat": 0, "shot": "A4", "result": "hit", "ship": None},
        {"seat": 0, "shot": "B4", "result": "sunk", "ship": "destroyer"},
    ]


def test_a_hit_earns_no_extra_shot():
    state = act(after([]), 0, "fire A1")
    with pytest.raises(Illegal, match="not your turn"):
        act(state, 0, "fire B1")


def test_ruling_a_sinking_does_not_show_where_the_ship_lay():
    shots = ["A4", "C4", "B4"]
    left = after(shots, "place A1-E1 A2-D2 C4-E4 A4-B4")
    right = after(shots, "place A1-E1 A2-D2 A4-A6 B4-C4")
    assert answers(left)[-1]["ship"] == "destroyer"
    assert GAME.view(left, 0) == GAME.view(right, 0)


def test_ruling_a_square_cannot_be_fired_at_twice_and_trying_costs_no_turn():
    state = after(["J1"])
    with pytest.raises(Illegal, match="already fired at J1"):
        act(state, 0, "fire j1")
    assert GAME.to_move(state) == (0,)


def test_the_first_to_sink_the_whole_fleet_wins():
    assert GAME.outcome(after(SHIPS[:-1])) is None
    assert GAME.outcome(after(SHIPS)) == Outcome(0, Reason.FLEET_SUNK)


def test_ends_may_come_in_either_order():
    state = act(GAME.start({}), 0, "place E1-A1 D2-A2 J10-J8 A4-B4")
    assert GAME.view(state, 0).setups[0] == "place A1-E1 A2-D2 J8-J10 A4-B4"


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("place A1-E1 A2-D2 A3-C3", Illegal, "has 4 ships"),
        ("place A1-E1 A2-D2 A3-C3 C3-C4", Illegal, "destroyer overlaps the submarine at C3"),
        ("place A1-E1 A2-D2 A3-C3 A4-B5", Illegal, "straight"),
        ("place A1-D1 A2-E2 A3-C3 A4-B4", Illegal, "battleship is 5 long"),
        ("place A1-E1 A2-D2 A3-C3 J4-K4", Malformed, "K4 is off the board"),
        ("place A1 E1", Illegal, "two ends"),
        ("fire A1", Illegal, "Place your fleet first"),
        ("fire A11", Malformed, "off the board"),
        ("fire A1 A2", Malformed, "one shot"),
        ("move A1 A2", Malformed, "not a move in Battleship"),
    ],
)
def test_a_refusal_says_why(text, error, words):
    with pytest.raises(error, match=words):
        act(GAME.start({}), 0, text)


def test_a_placed_fleet_stands():
    with pytest.raises(Illegal, match="already placed"):
        act(act(GAME.start({}), 0, FLEET), 0, FLEET)


def test_random_fleets_are_uniform():
    # With ships this long, drawing only the colliding ship again would give 0.2.
    fleet = (Ship("long", 10, 1), Ship("short", 9, 1))
    legal = [(a, b) for a in all_placements(10) for b in all_placements(9) if not set(a) & set(b)]

    def inland(placement):
        return placement[0] != (0, 0) and placement[-1] != (9, 9)

    expected = Counter(inland(a) for a, _ in legal)[False] / len(legal)
    random = Random(1)
    drawn = Counter(inland(random_layout(fleet, random)[0]) for _ in range(8000))
    assert expected > 0.25
    assert drawn[False] / 8000 == pytest.approx(expected, abs=0.02)
