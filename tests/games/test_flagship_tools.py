"""Flagship's tools for thinking tell the truth, and tell only what was announced."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from sshgame.games import SEATS, Illegal, Malformed, parse_square
from sshgame.games.flagship.arranging import Arrangement, typing_order
from sshgame.games.flagship.board import FLEET_VALUES, FORWARD, RANKS, legal_moves
from sshgame.games.flagship.deduction import (
    attack_result,
    attack_warning,
    draw_warning,
    hidden_values,
    possible_values,
    read_guesses,
)
from sshgame.games.flagship.past import position_after, ship_records
from sshgame.games.flagship.rules import Deploy
from tests.support.flagship import RULES, after, position, set_up

VIEWERS = (*SEATS, None)


def at(name):
    return parse_square(name, 8)


def bold_match(seed, most=90):
    """Every state of a random match that leans to attacks, from the end of the set-up."""
    random = Random(seed)
    options = RULES.variants()[seed % 2]
    states = [set_up(options, random)]
    while not (state := states[-1]).outcome and len(states) < most:
        (seat,) = RULES.to_move(state)
        moves = random.choices(list(legal_moves(state.board, seat, options["moves"])), k=6)
        move = max(moves, key=lambda move: (move.attacks, move.end.row * FORWARD[seat]))
        states.append(RULES.apply(state, seat, move))
    return states


@pytest.mark.parametrize("seed", range(8))
def test_the_truth_is_never_ruled_out(seed):
    results = Counter()
    for state in bold_match(seed)[:-1]:
        for viewer in VIEWERS:
            view = RULES.view(state, viewer)
            for seat in SEATS:
                unknown = [s for s, p in view.board.items() if p.seat == seat and not p.value]
                assert hidden_values(view, seat) == Counter(state.board[s].value for s in unknown)
            for square, piece in view.board.items():
                assert state.board[square].value in possible_values(view, piece)
        view = RULES.view(state, *RULES.to_move(state))
        for move in legal_moves(view.board, view.seat, view.options["moves"]):
            if move.attacks:
                removed = RULES.apply(state, view.seat, move).events[-1].attack.removed
                truth = {(move.target,): "wins", (move.end,): "loses"}.get(removed, "both sink")
                told = attack_result(view, move)
                assert told == truth or (told is None and not view.board[move.target].value)
                assert bool(attack_warning(view, move)) == (told == "loses")
                results[told] += 1
    assert results[None] and results.total() > results[None]


@pytest.mark.parametrize("seed", range(4))
def test_an_earlier_position_is_the_true_one_with_only_what_is_known_now(seed):
    states = bold_match(seed)[:-1]
    for viewer in VIEWERS:
        now = RULES.view(states[-1], viewer)
        unknown = {piece.origin for piece in now.board.values() if not piece.value}
        for moves, state in enumerate(states):
            past = position_after(now, moves)
            assert past.board == {
                square: piece._replace(value=None) if piece.origin in unknown else piece
                for square, piece in state.board.items()
            }
            assert (past.losses, past.quiet_moves) == (state.losses, state.quiet_moves)


@pytest.mark.parametrize("hidden", SEATS)
def test_the_tools_show_the_same_whatever_the_unknown_ships_are(hidden):
    state = bold_match(hidden, most=40)[-2]
    squares = [
        s for s, piece in state.board.items() if piece.seat == hidden and not piece.announced
    ]
    values = [state.board[square].value for square in reversed(squares)]
    swapped = {s: state.board[s]._replace(value=v) for s, v in zip(squares, values, strict=True)}
    other = replace(state, board={**state.board, **swapped})

    def shown(state, viewer):
        view = RULES.view(state, viewer)
        earlier = [RULES.earlier_view(view, moves) for moves in (0, 20)]
        return repr([(each, RULES.knowledge(each, "")) for each in (view, *earlier)])

    same = {viewer: shown(state, viewer) == shown(other, viewer) for viewer in VIEWERS}
    assert same == {hidden: False, 1 - hidden: True, None: True}


def test_a_record_lists_what_a_ship_did():
    state = position("C3=6 E3=3 H1=10", "C5=4 E6=5 H8=10")
    moves = ["attack C3 C4", "move E6 D5", "move H1 G1", "move D5 E6", "move E3 E4", "move E6 E5"]
    record = ship_records(RULES.view(after(state, *moves, "move G1 H1"), 0))
    told = {
        origin: [
            (e.turn, e.act, e.other.value, e.other.announced) for e in record[at(origin)].encounters
        ]
        for origin in ("C3", "E6", "H1")
    }
    assert told == {
        "C3": [(1, "sank", 4, False)],
        "E6": [(2, "approached", 6, True), (4, "left", 6, True), (6, "blocked", 3, False)],
        "H1": [],
    }
    assert record[at("E6")].moves == 3


def test_a_guess_follows_its_ship_until_that_is_announced():
    state = position("C3=4 H1=10", "C6=6 D6=5 H8=10")
    note = RULES.pencil(RULES.view(state, 0), "", at("C6"), "  FLAGship")
    for square, guess, error in [
        ("C3", "6", Illegal),
        ("A1", "6", Illegal),
        ("C6", "8", Illegal),
        ("C6", "7", Malformed),
        ("J10", "6", Malformed),
    ]:
        with pytest.raises(error):
            RULES.pencil(RULES.view(state, 0), note, parse_square(square, 10), guess)
    state = after(state, "move H1 G1", "move C6 C5", "move G1 H1", "move D6 C6")
    assert read_guesses(RULES.view(state, 0), note) == {at("C5"): 10}
    assert RULES.pencil(RULES.view(state, 0), note, at("C5"), "") == ""
    assert read_guesses(RULES.view(after(state, "attack C3 C4"), 0), note) == {}


@pytest.mark.parametrize(
    ("red", "blue", "warning"),
    [
        ("C3=4", "C5=6* H8=3", "Your Destroyer 4 would lose to their Battleship 6."),
        ("C3=4", "C5=6 H8=1", "Your Destroyer 4 would lose to any value that C5 can still have."),
        ("C3=10", "C5=1 H8=1", "Their Submarine 1 would take your Flagship, and win the match."),
        ("C3=4", "C5=6 H8=3", None),
        ("C3=4", "C5=4*", None),
    ],
)
def test_only_a_certain_loss_is_warned_of(red, blue, warning):
    view = RULES.view(position(red, blue), 0)
    assert attack_warning(view, RULES.parse("attack C3 C4 C5")) == warning


def test_the_draw_is_counted_down():
    state = replace(position("A1=10", "H8=10"), quiet_moves=79)
    warnings = []
    while not state.outcome:
        warnings.append(draw_warning(RULES.view(state, 0)))
        (seat,) = RULES.to_move(state)
        state = RULES.apply(state, seat, next(legal_moves(state.board, seat, "straight")))
    assert len(warnings) == 21 and warnings[0] is None
    assert warnings[1].startswith("Draw in 20 moves") and warnings[-1].startswith("Draw in 1 move,")


@pytest.mark.parametrize("seat", SEATS)
def test_whatever_is_typed_leaves_a_legal_set_up_with_that_value_in_place(seat):
    random = Random(seat)
    arrangement = Arrangement(seat, dict(RULES.random_setup({}, seat, random).ships))
    for _ in range(300):
        value, square = random.choice([*RANKS, None]), random.choice(typing_order(seat))
        arrangement = arrangement.with_typed(value, square)
        assert arrangement.ships.get(square) == value
        RULES.apply(RULES.start({}), seat, Deploy(tuple(arrangement.ships.items())))
    wanted = random.sample([*FLEET_VALUES, *[None] * 4], 24)
    for square, value in zip(typing_order(seat), wanted, strict=True):
        arrangement = arrangement.with_typed(value, square)
    assert [arrangement.ships.get(square) for square in typing_order(seat)] == wanted
