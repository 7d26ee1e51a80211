"""The shots that cost a player most, each with the reason why another was better."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from sshgame.ai.arrays import Floats
from sshgame.ai.review import MOST_DECISIONS, Decision
from sshgame.ai.shooting.evidence import Evidence
from sshgame.ai.shooting.placements import SQUARES, indices
from sshgame.ai.shooting.review_types import ShootingTurn
from sshgame.ai.shooting.salvos import admiral_salvo
from sshgame.games import Options
from sshgame.games.shooting.rules import Fire

COSTLY_SHOT, COSTLY_SALVO = 0.1, 0.3
"""The expected hits that a choice must give away to be worth a mention."""


class Slip(NamedTuple):
    turn: ShootingTurn
    """Its `best` is the move to advise."""
    why: str


def find_slip(
    turn: ShootingTurn, evidence: Evidence, chances: Floats, options: Options, random: Generator
) -> Slip | None:
    """Return what was wrong with a turn, if it gave enough away."""
    guns = len(turn.shots)
    costly = COSTLY_SHOT if guns == 1 else COSTLY_SALVO
    if guns > 1 and turn.cost >= costly:
        # A good salvo gives up some hits for what its report will teach, so that is no slip.
        marked = options.get("reports") == "shots"
        salvo = admiral_salvo(evidence, chances, guns, random, shots_marked=marked)
        turn = replace(turn, best=tuple(sorted(SQUARES[shot] for shot in salvo)))
    return Slip(turn, _explain(turn, evidence, chances)) if turn.cost >= costly else None


def costliest(slips: Sequence[Slip]) -> tuple[Decision, ...]:
    """Return those that gave most away. One chance missed again and again counts once."""
    chosen: list[Slip] = []
    for slip in sorted(slips, key=lambda slip: -slip.turn.cost):
        if not any(_same_chance(slip.turn, other.turn) for other in chosen):
            chosen.append(slip)
    return tuple(
        Decision(turn.number, str(Fire(turn.shots)), str(Fire(turn.best)), why)
        for turn, why in sorted(chosen[:MOST_DECISIONS], key=lambda slip: slip.turn.number)
    )


def _same_chance(one: ShootingTurn, other: ShootingTurn) -> bool:
    return set(one.best) - set(one.shots) <= set(other.best) - set(other.shots)


def _explain(turn: ShootingTurn, evidence: Evidence, chances: Floats) -> str:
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
        return f"Your reports had narrowed their {name} to {left}, so {odds}, {against}."
    if no_room:
        return f"No ship afloat could lie on {' or '.join(no_room)}, while {odds}."
    return f"The ships afloat had more ways to lie there, so {odds}, {against}."
