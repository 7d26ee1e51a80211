"""The review of a Flagship match."""

from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from sshgame.ai.flagship.beliefs import BEATS, RANK, VALUES, Behaviour, Beliefs, afloat
from sshgame.ai.flagship.exchange_values import ENDS_MATCH, FORCE, swings
from sshgame.ai.flagship.review_types import FlagshipReview, TurningAttack
from sshgame.ai.flagship.search import Search
from sshgame.ai.review import MOST_KEY_MOMENTS, Analysis
from sshgame.games import SEATS
from sshgame.games.flagship.board import FLEET_VALUES, Move
from sshgame.games.flagship.rules import FlagshipView, MoveEvent

_FORCES = np.array([FORCE[value] for value in VALUES], float)
_SWING = swings(_FORCES, _FORCES)


def analyse(match: FlagshipView, views: Iterable[FlagshipView], seat: int) -> Analysis:
    """`views` are the seat's own, one from just before each move."""
    achieved = possible = luck = 0.0
    attacks = []
    behaviour = Behaviour()
    for view, event in zip(views, match.events, strict=False):
        yield
        if event.seat == seat:
            search = Search(view, Beliefs(view, read_behaviour=True, earlier=behaviour))
            worth = search.static_values()
            target = event.attack.target if event.attack else None
            played = Move(event.start, event.end, bool(target), target)
            achieved += worth[search.legal_moves().index(played)] - worth.mean()
            possible += worth.max() - worth.mean()
        if event.attack:
            attacks.append(_turning_attack(view, event))
            luck += attacks[-1].swing - _expected_swing(view, event)

    moved = any(event.seat == seat for event in match.events)
    share = achieved / possible if possible > 0 else 1
    by_importance = sorted(attacks, key=lambda attack: (not attack.decisive, -abs(attack.swing)))
    turning = [attack for attack in by_importance[:MOST_KEY_MOMENTS] if attack.swing]
    return FlagshipReview(
        game=match.game,
        seat=seat,
        skill=max(0, round(50 + 50 * float(share))) if moved else None,
        luck=luck,
        forces=tuple(_forces(match, side) for side in SEATS),
        turning_attacks=tuple(sorted(turning, key=lambda attack: attack.turn)),
    )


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
        swing=int(_SWING[ranks]),
        decisive=bool(ENDS_MATCH[ranks]),
    )


def _expected_swing(view: FlagshipView, event: MoveEvent) -> float:
    """For the attacker, a hidden defender is a draw from the ships not yet announced."""
    assert event.attack
    defender = view.board[event.attack.target]
    attacker = RANK[event.attack.attacker]
    if defender.announced:
        return float(_SWING[_ranks(event, view.seat)])
    unannounced = afloat(view, defender.seat, hidden=True)
    swing = float(_SWING[attacker] @ unannounced / unannounced.sum())
    return swing if event.seat == view.seat else -swing


def _forces(match: FlagshipView, seat: int) -> tuple[int, ...]:
    def change(event: MoveEvent) -> int:
        if not event.attack:
            return 0
        own, other = _ranks(event, seat)
        return 0 if BEATS[own, other] else -FORCE[VALUES[own]]

    whole_fleet = sum(FORCE[value] for value in FLEET_VALUES)
    return tuple(accumulate(map(change, match.events), initial=whole_fleet))
