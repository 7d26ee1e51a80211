from dataclasses import replace
from random import Random

import pytest

from sshgame.games import GAMES, Illegal, LessonRun, Outcome, Reason
from sshgame.games.flagship.board import RANKS, Piece, legal_moves
from sshgame.games.squares import parse_square

GAME = GAMES["flagship"]


def square(name):
    return parse_square(name, 8)


def act(state, seat, text):
    return GAME.apply(state, seat, GAME.parse(text))


def deployed(**options):
    state = GAME.start(options)
    for seat in (0, 1):
        state = GAME.apply(state, seat, GAME.random_setup(options, seat, Random(seat)))
    return state


@pytest.mark.parametrize("seat", [0, 1])
def test_a_dealt_set_up_has_a_ship_in_front_of_the_flagship(seat):
    options = GAME.fill_options({})
    for seed in range(10):
        dealt = GAME.resolve(options, seat, GAME.parse("place random"), Random(seed))
        GAME.apply(GAME.start(options), seat, dealt)
        ships = dict(dealt.ships)
        (flagship,) = (at for at, value in ships.items() if value == 10)
        assert flagship.shifted(0, -1 if seat else 1) in ships


def position(red, blue, **options):
    """Red is to move."""
    board = {
        square(name): Piece(seat, int(value), square(name))
        for seat, ships in enumerate((red, blue))
        for name, value in (ship.split("=") for ship in ships.split())
    }
    return replace(deployed(**options), board=board)


def duel(attacker, defender):
    return act(position(f"C3={attacker} A1=3", f"C5={defender} H8=3"), 0, "attack C3 C4")


def survivors(state):
    return {str(at) for at in state.board} - {"A1", "H8"}


@pytest.mark.parametrize("attacker", [value for value in RANKS if value > 1])
@pytest.mark.parametrize("defender", [value for value in RANKS if value > 1])
def test_the_higher_wins_and_stays_on_its_own_square(attacker, defender):
    expected = set() if attacker == defender else {"C4"} if attacker > defender else {"C5"}
    assert survivors(duel(attacker, defender)) == expected


@pytest.mark.parametrize("other", [3, 4, 5, 6, 8, 10])
def test_ruling_a_submarine_wins_in_attack_and_in_defence(other):
    assert survivors(duel(1, other)) == {"C4"}
    assert survivors(duel(other, 1)) == {"C5"}


def test_a_subchaser_beats_a_submarine_and_two_submarines_remove_each_other():
    assert survivors(duel(2, 1)) == {"C4"}
    assert survivors(duel(1, 2)) == {"C5"}
    assert survivors(duel(1, 1)) == set()


def test_ruling_a_flagship_that_meets_a_submarine_loses_the_match_whoever_attacks():
    assert GAME.outcome(duel(1, 10)) == Outcome(0, Reason.FLAGSHIP_TAKEN)
    assert GAME.outcome(duel(10, 1)) == Outcome(1, Reason.FLAGSHIP_TAKEN)


def test_play_goes_on_when_the_flagships_remove_each_other():
    assert GAME.to_move(duel(10, 10)) == (1,)


def test_ruling_losing_every_submarine_does_not_end_the_match():
    assert GAME.to_move(duel(1, 2)) == (1,)


def test_an_attack_is_announced_with_both_values():
    assert GAME.view(duel(4, 1), None).events[0].as_json() == {
        "seat": 0,
        "from": "C3",
        "to": "C4",
        "attack": {"target": "C5", "attacker": 4, "defender": 1, "removed": ["C4"]},
    }


def test_a_ship_that_only_blocks_stays_unknown():
    state = act(position("C3=8", "C5=4"), 0, "move C3 C4")
    assert GAME.view(state, 1).board[square("C4")].value is None
    assert survivors(state) == {"C4", "C5"}


def test_ruling_an_announced_value_stays_known_as_the_ship_moves():
    state = act(act(duel(8, 4), 1, "move H8 H7"), 0, "move C4 D5")
    for viewer in (1, None):
        board = GAME.view(state, viewer).board
        assert (board[square("D5")].value, board[square("A1")].value) == (8, None)


@pytest.mark.parametrize(("moves", "count"), [("any", 8), ("straight", 4)])
def test_ruling_eight_directions_or_four(moves, count):
    assert len(list(legal_moves(position("C3=8", "H8=4").board, 0, moves))) == count


def test_a_diagonal_is_refused_when_moves_are_straight():
    with pytest.raises(Illegal, match="straight"):
        act(position("C3=8", "H8=4", moves="straight"), 0, "move C3 D4")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("attack C4 C4 C5", "must move"),
        ("attack C4 B5 C5", "not in front"),
        ("attack E6 D6 C5", "not in front"),
        ("move C4 C5", "taken"),
        ("move C4 C2", "one square"),
        ("move C5 C6", "no ship on C5"),
        ("move A1 A2", "no ship on A1"),
    ],
)
def test_ruling_an_attack_needs_a_move_to_the_square_in_front(text, words):
    with pytest.raises(Illegal, match=words):
        act(position("C4=8 E6=5", "C5=4"), 0, text)


def test_blue_attacks_from_above():
    state = act(position("C4=4 A1=3", "D6=8"), 0, "move A1 A2")
    assert survivors(act(state, 1, "attack D6 C5 C4")) == {"A2", "C5"}


@pytest.mark.parametrize("move", ["B2 B1", "D2 D1", "B2 C2"])
def test_ruling_a_ship_on_the_enemy_home_row_is_attacked_from_beside_or_behind(move):
    state = act(position("B2=1 D2=1", "C1=10"), 0, f"attack {move}")
    assert GAME.outcome(state) == Outcome(0, Reason.FLAGSHIP_TAKEN)


def test_the_home_row_ruling_holds_for_blue_too():
    state = act(position("C7=10", "B7=1"), 0, "move C7 C8")
    assert GAME.outcome(act(state, 1, "attack B7 B8")) == Outcome(1, Reason.FLAGSHIP_TAKEN)


def test_a_ship_on_its_own_home_row_is_attacked_only_from_the_front():
    with pytest.raises(Illegal, match="not in front"):
        act(position("B7=1", "C8=10"), 0, "attack B7 B8")


def test_with_several_targets_the_attacker_picks_one():
    state = position("C2=8", "B1=4 D1=5")
    with pytest.raises(Illegal, match="Name the target: B1 or D1"):
        act(state, 0, "attack C2 C1")
    assert survivors(act(state, 0, "attack C2 C1 D1")) == {"B1", "C1"}


@pytest.mark.parametrize(("red", "blue", "winner"), [(8, 4, 0), (4, 8, 1), (4, 4, None)])
def test_ruling_no_ship_loses_and_the_last_two_draw(red, blue, winner):
    state = act(position(f"C3={red}", f"C5={blue}"), 0, "attack C3 C4")
    assert GAME.outcome(state) == Outcome(winner, Reason.FLEET_SUNK)


def test_ruling_no_legal_move_loses():
    state = act(position("A7=3 B8=3 C6=3", "A8=10"), 0, "move C6 B7")
    assert GAME.outcome(state) == Outcome(0, Reason.NO_MOVE)


def shuffle(state, moves):
    for _ in range(moves):
        (seat,) = GAME.to_move(state)
        home, away = (("A1", "A2"), ("H8", "H7"))[seat]
        start, end = (home, away) if square(home) in state.board else (away, home)
        state = act(state, seat, f"move {start} {end}")
    return state


def test_ruling_a_hundred_moves_without_an_attack_draw():
    state = shuffle(position("A1=3 C3=4", "H8=3 C5=4"), 98)
    assert GAME.outcome(shuffle(state, 1)) is None
    assert GAME.outcome(shuffle(state, 2)) == Outcome(None, Reason.NO_ATTACKS)
    assert GAME.outcome(shuffle(act(state, 0, "attack C3 C4"), 99)) is None


def test_where_ships_stand_is_shown_only_once_both_have_set_up():
    half = GAME.apply(GAME.start({}), 0, GAME.random_setup({}, 0, Random(0)))
    assert (GAME.view(half, 1).board, GAME.view(half, 1).extra_json()) == ({}, {})
    occupied = GAME.view(deployed(), None).extra_json()["occupied"]
    assert [len(side) for side in occupied] == [20, 20]
    assert occupied == [sorted(side) for side in occupied]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("A1=10", "A4=10", "rows 1 to 3"),
        ("A1=10", "B1=10", "Two ships are on B1"),
        ("A1=10", "A1=7", "No ship has the value 7"),
        ("A1=10", "A1=8", r"1 of value 10 \(Flagship\), not 0"),
        (" D3=1", "", r"4 of value 1 \(Submarine\), not 3"),
    ],
)
def test_a_bad_setup_says_why(old, new, words):
    good = "place A1=10 B1=8 C1=6 D1=6 E1=5 F1=5 G1=4 H1=4 A2=4 B2=3 C2=3 D2=3 E2=2 F2=2 G2=2 H2=2"
    good += " A3=1 B3=1 C3=1 D3=1"
    assert GAME.to_move(act(GAME.start({}), 0, good)) == (1,)
    with pytest.raises(Illegal, match=words):
        act(GAME.start({}), 0, good.replace(old, new))


def test_figures_count_moves_attacks_and_the_attacks_that_the_attacker_survived():
    run = LessonRun.start(GAMES["flagship"])
    for step in run.game.lesson.steps:
        run = run.play(step.move)
        if run.coach_to_move:
            run = run.coach_reply()
    figures = [{f.key: f.value for f in run.game.figures(run.view, seat)} for seat in (0, 1)]
    assert figures == [
        {"moves": 4, "attacks": 2, "attacks_won": 2},
        {"moves": 3, "attacks": 1, "attacks_won": 1},
    ]
    lost = replace(run.view.events[-1], attack=replace(run.view.events[-1].attack, attacker=8))
    assert run.game.figures(replace(run.view, events=(lost,)), 0)[-1].value == 0
