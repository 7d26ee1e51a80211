import pytest

from sshgame.games import GAMES, Illegal, Outcome, Reason
from sshgame.games.squares import all_squares

GAME = GAMES["salvo"]
FLEET = "place A1-E1 A2-D2 A3-C3 A4-B4"
MISSES = "A9 B9 C9 D9 E9 F9 G9"


def fire(state, seat, squares):
    return GAME.apply(state, seat, GAME.parse(f"fire {squares}"))


def begun(**options):
    state = GAME.start(options)
    for seat in (0, 1):
        state = GAME.apply(state, seat, GAME.parse(FLEET))
    return state


def after(*rounds, **options):
    state = begun(**options)
    for first, second in rounds:
        state = fire(fire(state, 1, second), 0, first)
    return state


def test_a_report_counts_hits_by_ship_in_the_fleets_order():
    first, second = GAME.view(after(("B4 J1 A2 A4 J2 A1 B1", MISSES)), 0).events
    assert first.as_json() == {
        "seat": 0,
        "round": 1,
        "shots": ["B4", "J1", "A2", "A4", "J2", "A1", "B1"],
        "hits": {"battleship": 2, "cruiser": 1, "destroyer": 2},
        "sunk": ["destroyer"],
    }
    assert list(first.hits) == ["battleship", "cruiser", "destroyer"]
    assert (second.seat, second.hits) == (1, {})


def test_reports_by_shot_say_which_hit():
    state = after(("B4 J1 J2 J3 J4 J5 A1", MISSES), reports="shots")
    events = GAME.view(state, 0).events
    assert [event.as_json()["hit_squares"] for event in events] == [["B4", "A1"], []]


@pytest.mark.parametrize(("fleet", "shots"), [("classic", 7), ("twin", 7), ("five", 5)])
def test_shots_at_the_start(fleet, shots):
    assert GAME.view(GAME.start({"fleet": fleet}), 0).allowance == (shots, shots)


def test_a_sunk_ship_fires_in_that_round_and_is_silent_after():
    state = fire(begun(), 0, "A1 B1 C1 D1 E1 J1 J2")
    assert GAME.view(state, 1).allowance == (7, 7)
    assert GAME.view(fire(state, 1, MISSES), 1).allowance == (7, 4)


def test_ruling_both_fleets_down_in_one_round_is_a_draw():
    rounds = ["A1 B1 C1 D1 A2 B2 C2", "A3 B3 A4 J1 J2 J3 J4", "E1 D2 C3 B4 J5 J6 J7"]
    state = after(*((salvo, salvo) for salvo in rounds))
    assert GAME.outcome(state) == Outcome(None, Reason.FLEET_SUNK)


def test_the_only_fleet_afloat_wins():
    state = after(
        (MISSES, "A1 B1 C1 D1 A2 B2 C2"), ("J1 J2 J3 J4 J5 J6 J7", "E1 D2 A3 B3 C3 A4 B4")
    )
    assert GAME.outcome(state) == Outcome(1, Reason.FLEET_SUNK)


@pytest.mark.parametrize(
    ("squares", "words"),
    [
        ("J1 J2 J3 J4 J5 J6", "7 shots this turn, not 6"),
        ("J1 J2 J3 J4 J5 J6 J7 J8", "not 8"),
        ("J1 J2 J3 J4 J5 J6 J1", "J1 is in this salvo twice"),
        ("J1 J2 J3 J4 J5 J6 A9", "already fired at A9"),
    ],
)
def test_ruling_a_salvo_is_exactly_the_allowance_on_fresh_squares(squares, words):
    with pytest.raises(Illegal, match=words):
        fire(after((MISSES, MISSES)), 0, squares)


def test_ruling_with_few_squares_left_a_salvo_is_all_of_them():
    last = ["E1", "D2", "C3", "B4"]
    order = [name for name in map(str, all_squares(10)) if name not in last] + last
    salvos = [" ".join(order[start : start + 7]) for start in range(0, 98, 7)]
    state = after(
        *((salvo, salvo) for salvo in salvos[:-1]), (salvos[-1], "J10 I10 H10 G10 F10 C3 B4")
    )
    assert GAME.view(state, 0).allowance == (2, 2)
    assert GAME.to_move(fire(state, 0, "C3 B4")) == (1,)


def test_ruling_a_sent_salvo_stands_and_shows_only_that_it_was_sent():
    one, other = fire(begun(), 0, MISSES), fire(begun(), 0, "A1 B1 C1 D1 E1 A2 B2")
    with pytest.raises(Illegal, match="stands"):
        fire(one, 0, "J1 J2 J3 J4 J5 J6 J7")
    assert GAME.view(one, 1).to_move == (1,)
    assert GAME.view(one, 1) == GAME.view(other, 1)
    assert GAME.view(one, None) == GAME.view(other, None)
    assert " ".join(map(str, GAME.view(one, 0).pending)) == MISSES
