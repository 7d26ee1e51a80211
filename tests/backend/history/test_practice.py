import pytest

from sshgame.ai import Decision, FlagshipReview
from sshgame.backend.history.practice import Practice
from sshgame.games import GAMES, SEATS
from tests.support.refusals import refused
from tests.support.tui.history import ReviewingPool, finish_match


async def replay_of(world, ada, bob, game, moves):
    world.backend.context.pool = ReviewingPool()
    match_id = await finish_match(world, ada, bob, game, moves)
    return await ada.history.play_through(await ada.history.replay(match_id))


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize(("game", "moves"), [("battleship", 30), ("salvo", 8)])
async def test_a_decision_is_tried_with_the_secrets_hidden(world, ada, bob, game, moves, seat):
    replay = await replay_of(world, ada, bob, game, moves)
    review = await ada.history.review(replay, seat)
    decision = review.decisions[-1]
    practice = Practice(replay, review, decision)
    view = practice.view
    assert (view.turn, view.setups[1 - seat], seat in view.to_move) == (decision.turn, None, True)

    again = practice.attempt(decision.played)
    assert again.view.events == replay.positions(seat)[decision.turn].events
    assert (again.view.setups[1 - seat], again.view.to_move) == (None, ())
    assert again.verdict.endswith(review.answer(decision))
    assert "fire " not in again.verdict and "fire " not in practice.task
    assert practice.attempt(decision.better.lower()).verdict.startswith("Well found.")
    for text, code in (("fire", "malformed"), ("place random", "illegal")):
        with refused(code):
            practice.attempt(text)


async def test_a_review_that_cannot_judge_any_move_compares_it_with_its_own(world, ada, bob):
    replay = await replay_of(world, ada, bob, "flagship", 4)
    game, view = GAMES["flagship"], replay.positions(0)[2]
    played = replay.moves[4][1]
    others = {str(game.random_move(view, world.random)) for _ in range(50)} - {played}
    better, third = sorted(others)[:2]

    class Silent(FlagshipReview):
        def judge(self, decision, move):
            return None

    review = Silent("flagship", 0, 50, 0, (), ())
    practice = Practice(replay, review, Decision(3, played, better, "It was safer."))
    assert all(ship.value is None for ship in practice.view.board.values() if ship.seat == 1)
    assert [practice.attempt(text).verdict for text in (better, played, third)] == [
        "Yes: that is the review's choice. It was safer.",
        f"That is what you played. {practice.answer}",
        practice.answer,
    ]
