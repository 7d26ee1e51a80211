from random import Random

import pytest

from benchmarks.strength.arena import Computer, play
from benchmarks.strength.opponents import density, random_mover
from sshgame.ai import MOST_KEY_MOMENTS
from sshgame.ai.players import analyse
from sshgame.games import GAMES, Square
from tests.support.games import SHOOTING_GAMES


def review(game, moves, seat, options=None):
    analysis = analyse(game, options or {}, moves, seat)
    while True:
        try:
            next(analysis)
        except StopIteration as finished:
            return finished.value


def match(game, *players, seed=2):
    return play(game, {}, players, Random(seed))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("played", [0, 1, 2, 3])
def test_a_match_resigned_before_the_players_first_move(game, played):
    _, moves = match(game, random_mover, random_mover)
    result = review(game, moves[:played], 1)
    assert result.skill is None
    assert result.summary() == (
        "The match ended before your first move, so there is nothing to review.",
    )


@pytest.mark.parametrize("game", GAMES)
def test_skill_tells_a_good_player_from_a_random_one(game):
    _, moves = match(game, random_mover, Computer("admiral"))
    assert review(game, moves, 0).skill < 70 < review(game, moves, 1).skill


@pytest.mark.parametrize("game", SHOOTING_GAMES)
def test_firing_at_the_likeliest_squares_is_perfect_and_wins_the_race(game):
    _, moves = match(game, random_mover, density)
    result = review(game, moves, 1)
    assert result.skill == 100
    assert [str(GAMES[game].parse(text)) for seat, text in moves[2:] if seat == 1] == [
        "fire " + " ".join(map(str, turn.shots)) for turn in result.turns
    ]
    assert result.race[1][0] == 0
    assert result.race[0][-1] < result.race[1][-1] == result.fleet_squares == 14
    for turn, hits in zip(result.turns, result.race[1], strict=False):
        if game == "battleship":
            assert sum(turn.heat) == pytest.approx(14 - hits, abs=0.01)
        assert all(turn.chance(square) > 0 for square in turn.hit_squares)


def test_a_lucky_shot_into_the_corner():
    fleet = "place A1-E1 A3-D3 A5-C5 A7-B7"
    moves = [(0, fleet), (1, fleet), (0, "fire A1"), (1, "fire J10")]
    result = review("battleship", moves, 0)
    (turn,) = result.turns
    assert turn.hit_squares == (Square(0, 0),)
    assert result.race == ((0, 1), (0, 0))
    assert result.luck - result.opponent_luck == pytest.approx(1)
    assert result.summary() == (
        "The match was too short to earn a grade.",
        "Luck: it gave you 0.9 hits, and made no difference to your opponent.",
    )
    assert result.skill is None
    assert result.details() == ["Shot 1: A1 had a chance of 6% and hit. The best was E5, at 18%."]


def test_flagship_forces_and_turning_attacks_mirror_between_the_seats():
    winner, moves = match("flagship", Computer("admiral"), random_mover)
    won, lost = (review("flagship", moves, seat) for seat in (winner, 1 - winner))
    assert len(won.balance) == len(moves) - 1
    assert won.balance[0] == 0
    assert won.balance == tuple(-lead for lead in lost.balance)
    assert won.luck == pytest.approx(-lost.luck)
    assert 1 < len(won.turning_attacks) <= 5
    for attack in won.turning_attacks:
        assert attack.swing == won.balance[attack.turn] - won.balance[attack.turn - 1]
    assert won.summary()[-1].endswith("which won you the match.")
    assert lost.summary()[-1].endswith("which lost you the match.")


@pytest.mark.parametrize("game", GAMES)
def test_every_review_offers_key_moments_that_lie_on_its_chart(game):
    moves = play(game, {}, (random_mover, random_mover), Random(2))[1]
    with pytest.raises(StopIteration) as finished:
        analysis = analyse(game, {}, moves, 1)
        while True:
            next(analysis)
    found = finished.value.value
    turns = [moment.turn for moment in found.key_moments()]
    assert 1 <= len(turns) <= MOST_KEY_MOMENTS
    assert turns == sorted(turns)
    assert turns[-1] < len(found.progress().by_seat[1])
    assert {moment.sentence for moment in found.key_moments()} <= set(found.details())
    assert list(found.summary()[1:]) == found.findings()
