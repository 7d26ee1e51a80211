"""What the computer makes of a view: the legal moves, and the chances of the hidden ships."""

from random import Random

import pytest

from benchmarks.strength.arena import Computer
from benchmarks.strength.flagship.fit_beliefs import SAMPLE_EVERY, Samples, fit, samples, surprise
from sshgame.ai.flagship.beliefs.chances import counted_chances, read_chances
from sshgame.ai.flagship.beliefs.clues import Clues
from sshgame.ai.flagship.bitboards import (
    SIDES,
    SQUARES,
    attacked_from,
    geometry_for,
    index_of,
    square_at,
    squares_in,
)
from sshgame.ai.flagship.ranks import FLAGSHIP, RANK, RANKS, SUBCHASER, afloat
from sshgame.ai.flagship.situation import Situation
from sshgame.games.flagship.board import legal_moves, neighbours, reach
from sshgame.games.squares import parse_square
from tests.support.flagship import RULES, after, position, set_up


@pytest.mark.parametrize("options", RULES.variants(), ids=str)
def test_it_sees_the_legal_moves_and_never_rules_out_the_truth(options):
    random, player = Random(4), Computer("cadet")
    state = set_up(options, random)
    following = [Clues(RULES.view(state, seat)) for seat in (0, 1)]
    while to_move := RULES.to_move(state):
        seat = to_move[0]
        view = RULES.view(state, seat)
        following[seat].update(view)
        assert following[seat].hidden == Clues(view).hidden
        chances = read_chances(view, following[seat])
        assert chances.keys() == counted_chances(view).keys()
        for square, by_rank in chances.items():
            assert by_rank[RANK[state.board[square_at(square, seat)].value]] > 0
        totals = [sum(by_rank[rank] for by_rank in chances.values()) for rank in RANKS]
        assert totals == pytest.approx(afloat(view, 1 - seat, hidden=True), abs=0.1)

        situation = Situation(view, chances)
        seen = [situation.move_of(step) for step in situation.legal_steps()]
        assert sorted(seen, key=str) == sorted(
            legal_moves(view.board, seat, options["moves"]), key=str
        )
        state = after(state, player(view, random))
    assert len(state.events) > 20


@pytest.mark.parametrize("moves", ["any", "straight"])
def test_the_bitboards_agree_with_the_rules(moves):
    def names(bitboard):
        return {square_at(index, 0) for index in squares_in(bitboard)}

    for index in SQUARES:
        square = square_at(index, 0)
        assert names(geometry_for(moves).spread(1 << index)) == {square, *neighbours(square, moves)}
        for side in SIDES:
            assert names(attacked_from(1 << index, side)) == set(reach(square, side))


def chances_after(state, *names):
    view = RULES.view(state, 0)
    chances = read_chances(view, Clues(view))
    return [chances[index_of(parse_square(name, 8), 0)] for name in names]


def test_a_ship_that_closes_on_a_known_submarine_is_taken_for_a_subchaser():
    state = position("A1=10 D2=1", "D4=3 B6=2 H6=5 H8=10")
    chaser, bystander = chances_after(after(state, "attack D2 D3 D4", "move B6 C5"), "C5", "H6")
    assert max(chaser) == chaser[SUBCHASER] > bystander[SUBCHASER] + 0.1


def test_a_ship_that_spares_a_known_battle_cruiser_is_not_taken_for_a_submarine():
    state = position("A1=10 D2=8", "D4=3 D5=4 H6=1 H8=10")
    spared = after(state, "attack D2 D3 D4", "move H8 G8", "move A1 B1", "move G8 H8")
    idle, bystander = chances_after(spared, "D5", "H6")
    assert idle[RANK[1]] < bystander[RANK[1]] - 0.1


def test_fitting_finds_where_a_player_keeps_its_flagship():
    def match(seed):
        random, state, moves = Random(seed), RULES.start({}), []
        while len(moves) < SAMPLE_EVERY:
            seat = RULES.to_move(state)[0]
            view = RULES.view(state, seat)
            text = str(
                RULES.random_move(view, random)
                if view.turn
                else RULES.deal_setup({"moves": "any"}, seat, random)
            )
            moves.append((seat, text))
            state = after(state, text)
        return {}, moves

    network = fit(samples(map(match, range(60))), epochs=8)
    unseen = samples(map(match, range(60, 90)))
    flagships = Samples(*(column[unseen.ranks == FLAGSHIP] for column in unseen))
    assert surprise(network.log_odds(flagships.features), flagships) < surprise(0, flagships) - 0.3
