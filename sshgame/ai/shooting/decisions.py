"""The shots that cost a player most, each with the reason why another was better."""

from collections.abc import Sequence

import numpy as np

from sshgame.ai.arrays import Floats
from sshgame.ai.review import MOST_DECISIONS, Decision
from sshgame.ai.shooting.evidence import Evidence
from sshgame.ai.shooting.placements import SQUARES, indices
from sshgame.ai.shooting.review_types import COSTLY, ShootingTurn
from sshgame.games.shooting.rules import Fire


def costliest(turns: Sequence[ShootingTurn]) -> tuple[Decision, ...]:
    """Return the decisions that gave most away. One chance missed again and again counts once."""
    chosen: list[ShootingTurn] = []
    for turn in sorted(turns, key=lambda turn: -turn.cost):
        if turn.cost >= COSTLY and not any(_same_chance(turn, other) for other in chosen):
            chosen.append(turn)
    return tuple(
        Decision(turn.number, str(Fire(turn.shots)), str(Fire(tuple(sorted(turn.best)))), turn.why)
        for turn in sorted(chosen[:MOST_DECISIONS], key=lambda turn: turn.number)
    )


def _same_chance(one: ShootingTurn, other: ShootingTurn) -> bool:
    return set(one.best) - set(one.shots) <= set(other.best) - set(other.shots)


def explain(turn: ShootingTurn, evidence: Evidence, chances: Floats) -> str:
    """Return why `turn.best` was better, from the evidence before the turn alone."""
    placements = evidence.placements
    missed = indices(set(turn.best) - set(turn.shots))
    wounded = chances * (evidence.unhit < placements.length)
    from_hits = wounded * placements.through[missed].sum(axis=0)
    follows_hits = from_hits.sum() > chances @ placements.through[missed].sum(axis=0) / 2
    no_room = [
        str(shot)
        for shot, index in zip(turn.shots, indices(turn.shots), strict=True)
        if not placements.through[index][evidence.possible].any()
    ]
    if len(turn.shots) == 1:
        (shot,), (best,) = turn.shots, turn.best
        odds = f"{best} had a chance of {turn.best_expected:.0%}"
        against = f"against {turn.expected:.0%} for {shot}"
    else:
        odds = f"the better salvo could expect {turn.best_expected:.1f} hits"
        against = f"against {turn.expected:.1f} for yours"

    if follows_hits and evidence.unnamed_hits:
        explains = placements.through[evidence.unnamed_hits] @ from_hits
        hit = SQUARES[evidence.unnamed_hits[int(explains.argmax())]]
        return f"Your hit on {hit} pointed to a ship still afloat, so {odds}, {against}."
    if follows_hits:
        ship = int(np.add.reduceat(from_hits, placements.firsts).argmax())
        places = int(np.count_nonzero(evidence.possible & placements.of_ship[ship]))
        left = "one place" if places == 1 else f"{places} places"
        name = placements.fleet[ship].name.replace("-", " ")
        return f"Your reports left their {name} only {left} to lie, so {odds}, {against}."
    if no_room:
        return f"No ship afloat could lie on {' or '.join(no_room)}, while {odds}."
    return f"The ships afloat had more ways to lie there, so {odds}, {against}."
