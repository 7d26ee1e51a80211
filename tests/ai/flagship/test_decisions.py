"""The review's decisions: what was played, what was better, and why."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from benchmarks.strength.arena import Computer, play
from sshgame.ai.flagship.review import analysis as review_module
from sshgame.ai.flagship.review.decisions import Judge
from sshgame.ai.players import analyse
from sshgame.backend.core.work.loop_turns import run_at_once
from tests.support.flagship import RULES, after, position


def review_of(state, move):
    end = after(state, move)
    match = RULES.view(end, 0, reveal=True)
    return run_at_once(review_module.analyse(match, [RULES.view(state, 0)], 0))


@cache
def lost_match():
    winner, moves = play("flagship", {}, (Computer("cadet"), Computer("commodore")), Random(1))
    assert winner == 1
    return moves, run_at_once(analyse("flagship", {}, moves, 0))


@pytest.mark.parametrize(
    ("red", "blue", "played", "why"),
    [
        (
            "A1=10 B1=1 D3=2",
            "H8=10 A8=1 D5=8*",
            "attack D3 D4 D5",
            "You knew that their Battle Cruiser on D5 would sink your Subchaser.",
        ),
        (
            "A1=10 B1=1 D3=3",
            "H8=10 D5=8",
            "attack D3 D4 D5",
            "Every ship that they still had hidden was sure to sink your Torpedo Boat.",
        ),
        (
            "D3=10 B1=1",
            "H8=10 A8=1 B8=3 D5=4",
            "attack D3 D4 D5",
            "The chance that the hidden ship on D5 was a Submarine, "
            "which would end the match, was 25%.",
        ),
        (
            "A1=10 B1=1 D3=4",
            "H8=10 A8=8 B8=6 C8=3 D5=6",
            "attack D3 D4 D5",
            "Your Destroyer had an 80% chance of going down to the hidden ship on D5, "
            "too high for what it could gain.",
        ),
        (
            "A1=10 B1=1 D3=8",
            "H8=10 D5=3* D6=1*",
            "attack D3 D4 D5",
            "Even if it won, your Battle Cruiser would stand revealed, "
            "in reach of their Submarine on D6, which was sure to sink it.",
        ),
        (
            "A1=10 D3=1",
            "D5=10 H8=3*",
            "move A1 A2",
            "Your Submarine on D3 could have taken their Flagship on D5, and won the match.",
        ),
        (
            "A1=10 B1=1 D3=8*",
            "H8=10 D5=1*",
            "move A1 A2",
            "Your move left your Battle Cruiser on D3 open to their Submarine on D5, "
            "which was sure to sink it.",
        ),
    ],
)
def test_a_mistake_is_explained(red, blue, played, why):
    (decision,) = review_of(position(red, blue), played).decisions
    assert (decision.turn, decision.played, decision.why) == (1, played, why)
    assert decision.better != played


def test_an_attack_is_judged_by_its_odds_and_not_by_its_result():
    lucky = position("A1=10 B1=1 D3=4", "H8=10 A8=8 B8=6 C8=6 D5=3")
    unlucky = position("A1=10 B1=1 D3=4", "H8=10 A8=8 B8=6 C8=3 D5=6")
    first, second = (review_of(state, "attack D3 D4 D5").decisions for state in (lucky, unlucky))
    assert first == second != ()


def test_the_best_move_is_no_mistake():
    review = review_of(position("A1=10 D3=1", "D5=10 H8=3*"), "attack D3 D4 D5")
    assert review.decisions == ()


def test_one_move_earns_no_grade():
    moves, _ = lost_match()
    review = run_at_once(analyse("flagship", {}, moves[:3], 0))
    assert (review.skill, review.too_short) == (None, True)


def test_a_match_gives_three_decisions_that_can_be_replayed():
    moves, review = lost_match()
    assert len(review.decisions) == 3
    assert list(review.decisions) == sorted(review.decisions, key=lambda decision: decision.turn)
    for decision in review.decisions:
        state = after(RULES.start({}), *(text for _, text in moves[: decision.turn + 1]))
        assert RULES.turn(state) == decision.turn
        assert moves[decision.turn + 1] == (0, decision.played)
        assert after(state, decision.better) != after(state, decision.played)


def test_another_try_gets_a_verdict():
    review = review_of(position("A1=10 D3=1", "D5=10 H8=3*"), "move A1 A2")
    (decision,) = review.decisions

    def verdict(text):
        return review.judge(decision, RULES.parse(text))

    answer = f"Better was D3 to D4, attacking D5. {decision.why}"
    assert verdict("attack D3 D4") == f"Well found. {decision.why}"
    assert verdict("move A1 A2") == f"That is the move that you played. {answer}"
    assert verdict("move A1 B1") == f"That is no better than the move that you played. {answer}"
    assert review.question(replace(decision, turn=9)) == "Move 5: you went from A1 to A2."
    assert verdict("move H1 H2") is None


def test_a_gain_is_never_the_turning_point_of_a_loss():
    _, review = lost_match()
    loss = replace(review.turning_attacks[0], swing=-2, decisive=False)
    gain = replace(loss, turn=loss.turn + 1, swing=9)
    lost = replace(review, turning_attacks=(loss, gain))
    assert lost.findings()[-1].startswith(f"The turning point was move {(loss.turn + 1) // 2}:")
    resigned = replace(lost, winner=None)
    assert resigned.findings()[-1].startswith(f"The biggest swing was move {(gain.turn + 1) // 2}:")


def test_a_long_match_is_judged_on_a_sample_that_has_every_attack(monkeypatch):
    moves, _ = lost_match()
    judged = []
    monkeypatch.setattr(review_module, "MOST_QUIET_MOVES_JUDGED", 5)
    monkeypatch.setattr(Judge, "add", lambda self, view, chances, event: judged.append(event))
    run_at_once(analyse("flagship", {}, moves, 0))
    own = [text for seat, text in moves[2:] if seat == 0]
    assert len(judged) < len(own)
    assert sum(bool(event.attack) for event in judged) == sum("attack" in text for text in own)
