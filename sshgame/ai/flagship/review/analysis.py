"""The review of a Flagship match."""

from collections.abc import Iterable
from itertools import accumulate

from sshgame.ai.flagship.beliefs.chances import read_chances
from sshgame.ai.flagship.beliefs.clues import Clues
from sshgame.ai.flagship.ranks import BEATS, FORCE, RANK, RANKS, afloat, ends_match
from sshgame.ai.flagship.review.decisions import Judge
from sshgame.ai.flagship.review.review_types import FlagshipReview, TurningAttack
from sshgame.ai.review import MOST_KEY_MOMENTS, Analysis
from sshgame.games import SEATS
from sshgame.games.flagship.board import FLEET_VALUES
from sshgame.games.flagship.view import FlagshipView, MoveEvent

MOST_QUIET_MOVES_JUDGED = 400
"""Of a longer match's moves, an even sample is judged, and all that come just before an attack."""


def analyse(match: FlagshipView, views: Iterable[FlagshipView], seat: int) -> Analysis:
    """`views` are the seat's own, one from just before each move."""
    own_moves = sum(event.seat == seat for event in match.events)
    stride = 1 + own_moves // MOST_QUIET_MOVES_JUDGED
    judge, clues = Judge(), None
    luck = 0.0
    attacks = []
    for number, (view, event) in enumerate(zip(views, match.events, strict=False)):
        yield
        clues = clues or Clues(view)
        clues.update(view)
        fighting = any(each.attack for each in match.events[number : number + 2])
        if event.seat == seat and (fighting or number // 2 % stride == 0):
            judge.add(view, read_chances(view, clues), event)
        if event.attack:
            attacks.append(_turning_attack(view, event))
            luck += attacks[-1].swing - _expected_swing(view, event)
    mistakes = yield from judge.mistakes()

    by_importance = sorted(attacks, key=lambda attack: (not attack.decisive, -abs(attack.swing)))
    turning = [attack for attack in by_importance[:MOST_KEY_MOMENTS] if attack.swing]
    return FlagshipReview(
        game=match.game,
        seat=seat,
        skill=judge.skill() if own_moves else None,
        luck=luck,
        decisions=tuple(mistake.decision for mistake in mistakes),
        forces=tuple(_forces(match, side) for side in SEATS),
        turning_attacks=tuple(sorted(turning, key=lambda attack: attack.turn)),
        winner=match.outcome.winner if match.outcome else None,
        costs={mistake.decision.turn: mistake.costs for mistake in mistakes},
    )


def _swing(own: int, other: int) -> int:
    """What they lose less what we lose, when two ranks fight."""
    sunk = 0 if BEATS[other][own] else FORCE[other]
    lost = 0 if BEATS[own][other] else FORCE[own]
    return sunk - lost


def _ranks(event: MoveEvent, seat: int | None) -> tuple[int, int]:
    """The ranks that fought: the seat's own, then the other."""
    assert event.attack
    attacker, defender = RANK[event.attack.attacker], RANK[event.attack.defender]
    return (attacker, defender) if event.seat == seat else (defender, attacker)


def _turning_attack(view: FlagshipView, event: MoveEvent) -> TurningAttack:
    assert event.attack
    ranks = _ranks(event, view.seat)
    return TurningAttack(
        turn=view.turn,
        by_player=event.seat == view.seat,
        target=event.attack.target,
        attacker=event.attack.attacker,
        defender=event.attack.defender,
        swing=_swing(*ranks),
        decisive=ends_match(*ranks),
    )


def _expected_swing(view: FlagshipView, event: MoveEvent) -> float:
    """For the attacker, a hidden defender is a draw from the ships not yet announced."""
    assert event.attack
    defender = view.board[event.attack.target]
    attacker = RANK[event.attack.attacker]
    if defender.announced:
        return _swing(*_ranks(event, view.seat))
    unannounced = afloat(view, defender.seat, hidden=True)
    swing = sum(_swing(attacker, rank) * unannounced[rank] for rank in RANKS) / sum(unannounced)
    return swing if event.seat == view.seat else -swing


def _forces(match: FlagshipView, seat: int) -> tuple[int, ...]:
    def change(event: MoveEvent) -> int:
        if not event.attack:
            return 0
        own, other = _ranks(event, seat)
        return 0 if BEATS[own][other] else -FORCE[own]

    whole_fleet = sum(FORCE[RANK[value]] for value in FLEET_VALUES)
    return tuple(accumulate(map(change, match.events), initial=whole_fleet))
