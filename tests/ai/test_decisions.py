"""The decisions that a review of Battleship or Salvo picks out."""

from random import Random

import pytest

from benchmarks.strength.arena import Computer, play
from benchmarks.strength.opponents import density, random_mover
from sshgame.ai import Decision
from sshgame.games import GAMES
from tests.ai.test_review import review

FLEET = "place A1-E1 A3-D3 E5-G5 I9-J9"
FAR_FROM_ANY_SHIP = [f"{column}7" for column in "ABCDEFGHIJ"]


def shots_by_seat_0(shots, their_fleet=FLEET):
    moves = [(0, FLEET), (1, their_fleet)]
    for own, theirs in zip(shots.split(), FAR_FROM_ANY_SHIP, strict=False):
        moves += [(0, f"fire {own}"), (1, f"fire {theirs}")]
    return moves


def test_a_wounded_ship_left_alone_is_one_decision_however_long_it_was_left():
    (decision,) = review("battleship", shots_by_seat_0("E5 F5 A10 J1 J2"), 0).decisions
    assert decision.turn in (5, 7, 9)
    assert decision.better in ("fire D5", "fire G5")
    assert decision.why.startswith(("Your hit on E5 pointed to", "Your hit on F5 pointed to"))


def test_a_shot_where_no_ship_fits():
    decisions = review("battleship", shots_by_seat_0("I1 J2 J1"), 0).decisions
    why = "No ship afloat could lie on J1, while F5 had a chance of 19%."
    assert Decision(5, "fire J1", "fire F5", why) in decisions


def test_decisions_do_not_depend_on_what_was_hidden():
    shots, other_fleet = "E5 F5 A10 J1 J2", "place B2-F2 B8-E8 E5-G5 H3-H4"
    one, other = (
        review("battleship", shots_by_seat_0(shots, fleet), 0) for fleet in (FLEET, other_fleet)
    )
    assert one.decisions == other.decisions != ()


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("game", ["battleship", "salvo"])
def test_each_decision_names_its_turns_move_and_a_legal_better_one(game, seat):
    rules = GAMES[game]
    _, moves = play(game, {}, (Computer("cadet"), Computer("cadet")), Random(3))
    waiting = {decision.turn: decision for decision in review(game, moves, seat).decisions}
    assert len(waiting) == 3
    state = rules.start({})
    for mover, text in moves:
        if mover == seat and (decision := waiting.pop(rules.turn(state), None)):
            assert decision.played == text != decision.better
            rules.apply(state, seat, rules.parse(decision.better))
        state = rules.apply(state, mover, rules.parse(text))
    assert not waiting


@pytest.mark.parametrize("game", ["battleship", "salvo"])
def test_the_likeliest_squares_leave_nothing_to_better(game):
    _, moves = play(game, {}, (density, random_mover), Random(3))
    assert review(game, moves, 0).decisions == ()


@pytest.mark.parametrize("game", GAMES)
def test_one_move_earns_no_grade(game):
    _, moves = play(game, {}, (random_mover, random_mover), Random(3))
    result = review(game, moves[:4], 0)
    assert (result.skill, result.summary()[0]) == (None, "The match was too short to earn a grade.")


def test_a_spread_opening_salvo_is_no_mistake_and_one_in_the_corner_is():
    def decisions(salvo):
        moves = [(0, FLEET), (1, FLEET), (0, salvo), (1, salvo)]
        return review("salvo", moves, 0).decisions

    assert decisions("fire A1 B2 C3 D4 E5 F6 G7") == ()
    (decision,) = decisions("fire A1 A2 A3 B1 B2 C1 J10")
    squares = GAMES["salvo"].parse(decision.better).squares
    assert all(2 <= coordinate <= 7 for square in squares for coordinate in square)
