"""Judging a player's moves: a quick look at each, and a search of those that look worst."""

from collections.abc import Generator
from typing import NamedTuple

from sshgame.ai.flagship.beliefs.chances import Chances, counted_chances
from sshgame.ai.flagship.planning.strategy import Strategy
from sshgame.ai.flagship.position import Step
from sshgame.ai.flagship.review.reasons import Reasons
from sshgame.ai.flagship.search import Search
from sshgame.ai.flagship.situation import Situation
from sshgame.ai.review import MOST_DECISIONS, Decision
from sshgame.games.flagship.view import FlagshipView, MoveEvent

SUSPECTS = 10
"""How many of the moves that look worst are searched."""
DEPTH = 2
MOST_GAIN = 50.0
"""The move that wins the match must not outweigh all the others in the grade."""
LEAST_COST = 1.0
"""A move that costs fewer points is a matter of taste."""


class Suspect(NamedTuple):
    cost: float
    view: FlagshipView
    chances: Chances
    played: Step


class Mistake(NamedTuple):
    cost: float
    decision: Decision
    costs: dict[str, float]
    """What each legal move would have cost, by its notation."""


class Judge:
    def __init__(self) -> None:
        self._achieved = self._possible = 0.0
        self._suspects: dict[Step, Suspect] = {}
        """By the move that was best. Missing one chance many times over is one lesson."""

    def add(self, view: FlagshipView, chances: Chances, event: MoveEvent) -> None:
        """Judge the move that the player made from this view."""
        situation = Situation(view, chances)
        search, strategy = Search(situation), Strategy(situation)
        values = {
            step: min(MOST_GAIN, search.value(step, 0) + strategy.gain(step))
            for step in situation.legal_steps()
        }
        played, best = situation.step_of(event), max(values, key=values.__getitem__)
        average = sum(values.values()) / len(values)
        self._achieved += values[played] - average
        self._possible += values[best] - average

        cost = values[best] - values[played]
        lesson = best if played.target is None else played
        earlier = self._suspects.get(lesson)
        if cost >= LEAST_COST and (earlier is None or cost > earlier.cost):
            self._suspects[lesson] = Suspect(cost, view, chances, played)
            if len(self._suspects) > SUSPECTS:
                del self._suspects[min(self._suspects, key=lambda key: self._suspects[key].cost)]

    def skill(self) -> int:
        """Return 50 for the average legal move each time, and 100 for the best."""
        share = self._achieved / self._possible if self._possible > 0 else 1
        return max(0, round(50 + 50 * share))

    def mistakes(self) -> Generator[None, None, list[Mistake]]:
        """Return the costliest that have a plain reason, in the order played."""
        by_reason: dict[str, Mistake] = {}
        for suspect in sorted(self._suspects.values(), key=lambda suspect: -suspect.cost):
            if mistake := (yield from _examine(suspect)):
                by_reason.setdefault(mistake.decision.why, mistake)
        worst = sorted(by_reason.values(), key=lambda mistake: -mistake.cost)[:MOST_DECISIONS]
        return sorted(worst, key=lambda mistake: mistake.decision.turn)


def _examine(suspect: Suspect) -> Generator[None, None, Mistake | None]:
    """The reason uses chances from counting ships alone, which the player can check."""
    counted = Situation(suspect.view, counted_chances(suspect.view))
    search, strategy = Search(counted), Strategy(counted)
    values = {}
    for step in counted.legal_steps():
        yield
        values[step] = search.value(step, DEPTH) + strategy.gain(step)
    sensible = [step for step in values if not counted.is_hopeless(step)]
    better = max(sensible, key=values.__getitem__)

    # A move that was right for a player who read the enemy's behaviour is no mistake.
    yield
    read = Search(Situation(suspect.view, suspect.chances))
    cost_as_read = read.value(better, DEPTH) - read.value(suspect.played, DEPTH)
    cost = min(values[better] - values[suspect.played], cost_as_read)
    why = Reasons(counted).why(suspect.played, better)
    if cost < LEAST_COST or why is None:
        return None
    moves = {step: str(counted.move_of(step)) for step in values}
    decision = Decision(suspect.view.turn, moves[suspect.played], moves[better], why)
    return Mistake(cost, decision, {moves[step]: values[better] - values[step] for step in values})
