"""Positions in which the right move is plain."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from benchmarks.strength.arena import Computer
from sshgame.ai import LEVELS
from sshgame.ai.flagship import choice
from sshgame.ai.flagship.beliefs.chances import counted_chances
from sshgame.ai.flagship.bitboards import index_of
from sshgame.ai.flagship.endgame import Chase
from sshgame.ai.flagship.planning.strategy import Opening, Strategy
from sshgame.ai.flagship.position import Step
from sshgame.ai.flagship.search import OutOfWork, Search
from sshgame.ai.flagship.situation import Situation
from sshgame.ai.flagship.threats import our_reserve, their_reserve
from sshgame.ai.players import choose
from sshgame.games.flagship.board import legal_moves
from sshgame.games.squares import parse_square
from tests.support.flagship import RULES, after, position, set_up


def choices(state, level="admiral"):
    return {choose(RULES.view(state, 0), level, Random(seed)) for seed in range(3)}


def situation_of(state):
    view = RULES.view(state, 0)
    return Situation(view, counted_chances(view))


def step(*names):
    return Step(*(index_of(parse_square(name, 8), 0) for name in names))


@pytest.mark.parametrize("level", ["commodore", "admiral"])
def test_a_submarine_takes_a_flagship_known_by_elimination(level):
    state = position("A1=10 C4=1 G4=8", "D6=10 G6=6*")
    assert choices(state, level) == {"attack C4 D5 D6"}


def test_winning_comes_before_the_dearest_prize():
    state = position("A1=10 C4=1 G4=2", "D6=10* G6=1*")
    assert choices(state) == {"attack C4 D5 D6"}


@pytest.mark.parametrize("level", ["commodore", "admiral"])
def test_the_flagship_is_saved_before_a_prize_is_taken(level):
    state = position("C2=10* G4=8 H1=1", "C4=1* G6=6* A8=10")
    for move in choices(state, level):
        moved = after(state, move)
        replies = legal_moves(moved.board, 1, "any")
        assert not any(RULES.apply(moved, 1, reply).outcome for reply in replies)


@pytest.mark.parametrize(
    ("red", "blue", "pays"),
    [
        ("", "", True),
        ("", "D6=8*", False),
        ("E3=1", "D6=8*", True),
        ("E3=1", "D6=8* E6=2*", False),
    ],
    ids=["alone", "defended", "the defender is taken", "and its taker too"],
)
def test_an_exchange_is_followed_to_its_end(red, blue, pays):
    situation = situation_of(position(f"A1=10 D3=4 {red}", f"H8=10 A8=1 D5=3* {blue}"))
    start, end, target = step("D3", "D4", "D5")
    kinds, steps = situation.position.moved(start, end).kinds(), situation.geometry.steps
    reserves = our_reserve(kinds, steps[end]), their_reserve(kinds, steps[target])
    assert (situation.exchanges.attack(kinds[end], kinds[target], *reserves) > 0) == pays


def test_no_attack_is_made_on_a_ship_known_to_win_even_to_put_off_a_draw():
    state = replace(position("A1=10 B1=1 D3=3 H1=8", "H8=10* D5=4*"), quiet_moves=98)
    assert not any(move.startswith("attack") for move in choices(state))


def test_a_side_that_is_ahead_takes_a_risk_before_it_lets_the_match_be_drawn():
    state = position("A1=10 B1=1 C1=1 D3=3 G1=6 H1=8", "H8=10* D5=5 A8=6 B8=3")
    assert not any(move.startswith("attack") for move in choices(state))
    assert choices(replace(state, quiet_moves=98)) == {"attack D3 D4 D5"}


def test_a_route_goes_round_the_ships_in_its_way():
    """The way to the right is no nearer as the crow flies, but is the only one."""
    line = "A4=2* B4=2* C4=2* D4=2* E4=3*"
    state = position("D3=1", f"{line} D7=10*", moves="straight")
    strategy = Strategy(situation_of(state))
    assert strategy.gain(step("D3", "E3")) > strategy.gain(step("D3", "C3"))


def test_a_ship_that_has_chased_in_vain_gives_way_to_a_fresh_one():
    state = position("A1=10 B3=1 H1=1", "B6=10* H8=3", moves="straight")
    for left, right in pairwise("BCDEFG"):
        state = after(state, f"move {left}3 {right}3", f"move {left}6 {right}6")
    strategy = Strategy(situation_of(state))
    assert strategy.repetition_cost(step("G3", "G4")) > 0
    assert strategy.repetition_cost(step("H1", "H2")) == 0


def test_closing_on_the_quarry_promises_more_than_leaving_it():
    situation = situation_of(position("H1=10 A5=1 D7=1", "A8=10*", moves="straight"))
    chase = Chase(situation)
    nearer, further = (chase.position.moved(*step("D7", end)[:2]) for end in ("C7", "E7"))
    assert chase.promise(nearer) > chase.promise(chase.position) == 0 > chase.promise(further)


@pytest.mark.parametrize("moves", ["any", "straight"])
def test_a_won_ending_is_finished(moves):
    state = position("A1=10 C1=1 E1=1 G1=1 H1=5", "E6=10*", moves=moves)
    random, players = Random(1), (Computer("admiral", effort=0.3), Computer("commodore"))
    while to_move := RULES.to_move(state):
        state = after(state, players[to_move[0]](RULES.view(state, to_move[0]), random))
    assert state.outcome.winner == 0


@pytest.mark.parametrize("level", LEVELS)
def test_the_move_does_not_depend_on_what_is_hidden(level):
    random, moves = Random(3), set()
    state = set_up({}, random)
    theirs = [square for square, piece in state.board.items() if piece.seat == 1]
    for _ in range(3):
        values = random.sample([state.board[square].value for square in theirs], len(theirs))
        shuffled = {
            at: state.board[at]._replace(value=v) for at, v in zip(theirs, values, strict=True)
        }
        view = RULES.view(replace(state, board={**state.board, **shuffled}), 0)
        moves.add(choose(view, level, Random(1)))
    assert len(moves) == 1


def test_a_search_stops_when_its_work_is_done():
    situation = situation_of(set_up({}, Random(1)))
    search = Search(situation)
    search.limit(500, seconds=60)
    with pytest.raises(OutOfWork):
        search.value(situation.legal_steps()[0], depth=9)
    assert 500 < search.work < 2000


def test_a_move_is_still_made_when_the_clock_stops_the_search(monkeypatch):
    monkeypatch.setattr(choice, "MOST_SECONDS", -1)
    assert choices(position("A1=10 C4=1 G4=8", "D6=10 G6=6*")) == {"attack C4 D5 D6"}


def test_no_square_or_row_gives_a_ship_away():
    view = RULES.view(RULES.start({}), 0)
    setups = [RULES.parse(choose(view, "admiral", Random(seed))).ships for seed in range(150)]
    flagships = Counter(square for ships in setups for square, value in ships if value == 10)
    cruisers = Counter(square.row for ships in setups for square, value in ships if value == 8)
    assert max(flagships.values()) < 0.2 * len(setups)
    assert max(cruisers.values()) < 0.5 * len(setups)


def test_openings_favour_either_wing():
    def favours_left(seed):
        opening = Opening(RULES.view(set_up({}, Random(seed)), 0))
        return opening.gain(step("B3", "B4")) > opening.gain(step("G3", "G4"))

    assert 10 <= sum(map(favours_left, range(40))) <= 30
