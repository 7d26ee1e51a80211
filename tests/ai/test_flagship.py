from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.strength.arena import Computer
from sshgame.ai.flagship.beliefs import RANK, VALUES, Beliefs, ships_of
from sshgame.ai.flagship.bitboards import BIT, OURS, SUNK, bitboards_for
from sshgame.ai.flagship.endgame import confinement
from sshgame.ai.flagship.exchange_values import ExchangeValues
from sshgame.ai.flagship.positions import Positions
from sshgame.ai.flagship.search import Search
from sshgame.ai.players import choose
from sshgame.games import GAMES
from sshgame.games.flagship.board import FLEET_VALUES, Piece, legal_moves
from sshgame.games.squares import parse_square

RULES = GAMES["flagship"]


def set_up(options, random):
    state = RULES.start(options)
    for seat in (0, 1):
        state = RULES.apply(state, seat, RULES.random_setup(options, seat, random))
    return state


def position(red, blue, *moves):
    """Ships such as 'C3=10', with a star if announced. All the others have been lost."""
    board, losses = {}, []
    for seat, ships in enumerate((red, blue)):
        for ship in ships.split():
            name, value = ship.rstrip("*").split("=")
            square = parse_square(name, 8)
            board[square] = Piece(seat, int(value), square, ship.endswith("*"))
        afloat = Counter(piece.value for piece in board.values() if piece.seat == seat)
        losses.append(tuple((Counter(FLEET_VALUES) - afloat).elements()))
    state = replace(set_up({}, Random(0)), board=board, losses=tuple(losses))
    for move in moves:
        state = RULES.apply(state, RULES.to_move(state)[0], RULES.parse(move))
    return state


def choices(state, level):
    return {choose(RULES.view(state, 0), level, Random(seed)) for seed in range(5)}


@pytest.mark.parametrize("options", RULES.variants(), ids=str)
def test_the_search_sees_the_legal_moves_and_draws_worlds_that_could_be(options):
    random, player = Random(4), Computer("cadet")
    state = set_up(options, random)
    while to_move := RULES.to_move(state):
        view = RULES.view(state, to_move[0])
        beliefs = Beliefs(view, read_behaviour=True)
        search = Search(view, beliefs)
        assert set(search.legal_moves()) == set(
            legal_moves(view.board, view.seat, options["moves"])
        )

        enemies = ships_of(RULES.view(state, None, reveal=True), 1 - view.seat)
        hidden = [RANK[ship.value] for ship in enemies if not ship.announced]
        assert (beliefs.chances[range(len(hidden)), hidden] > 0).all()
        for world in beliefs.draw_worlds(5, np.random.default_rng(0)).T:
            assert sorted(world) == sorted(hidden)
        state = RULES.apply(state, view.seat, RULES.parse(player(view, random)))
    assert len(state.events) > 20


@pytest.mark.parametrize("level", ["captain", "admiral"])
def test_a_submarine_takes_a_flagship_known_by_elimination(level):
    state = position("A1=10 C4=1 G4=8", "D6=10 G6=6*")
    assert choices(state, level) == {"attack C4 D5 D6"}


@pytest.mark.parametrize("level", ["captain", "admiral"])
def test_the_flagship_is_saved_before_a_prize_is_taken(level):
    state = position("C2=10* G4=8 H1=1", "C4=1* G6=6* A8=10")
    for move in choices(state, level):
        after = RULES.apply(state, 0, RULES.parse(move))
        replies = legal_moves(after.board, 1, "any")
        assert not any(RULES.apply(after, 1, reply).outcome for reply in replies)


def test_a_ship_that_closes_on_a_known_submarine_is_taken_for_a_subchaser():
    moves = ("attack D2 D3 D4", "move B6 C5")
    view = RULES.view(position("A1=10 D2=1", "D4=3 B6=2 H6=5 H8=10", *moves), 0)
    chaser, bystander, _ = Beliefs(view, read_behaviour=True).chances
    assert VALUES[chaser.argmax()] == 2
    assert chaser[RANK[2]] > bystander[RANK[2]] + 0.1


def test_the_squares_under_attack_agree_with_the_rules():
    bitboards = bitboards_for("any")
    for origin in BIT[:SUNK]:
        by_the_rules = np.bitwise_or.reduce(BIT[bitboards.attack_squares[OURS] & origin != 0])
        assert bitboards.attacked_from(origin) == by_the_rules


def test_a_quarry_with_less_sea_room_promises_more():
    def promise(red, blue):
        view = RULES.view(position(red, blue), 0)
        exchanges = ExchangeValues(view, Beliefs(view, read_behaviour=True))
        return confinement(Positions.of(view), bitboards_for("straight"), exchanges).item()

    hemmed_in = promise("H1=10 A6=1 C8=1", "A8=10*")
    assert hemmed_in > promise("H1=10 A1=1 C1=1", "A8=10*") > promise("H1=10 A1=1 C1=1", "E5=10*")
