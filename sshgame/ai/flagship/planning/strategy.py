"""What a move does beyond the search's sight: routes to targets, formation, and progress."""

from collections import Counter
from functools import cache
from random import Random

import numpy as np

from sshgame.ai.arrays import Ints
from sshgame.ai.flagship.bitboards import THEIRS, Geometry, squares_in
from sshgame.ai.flagship.endgame import MOST_ENEMIES
from sshgame.ai.flagship.planning.routes import route_promises
from sshgame.ai.flagship.position import EMPTY, OUR_HIDDEN, THEIR_KNOWN, Step, our_rank
from sshgame.ai.flagship.ranks import BEATS, FLAGSHIP, RANKS, SUBMARINE, VALUES, afloat
from sshgame.ai.flagship.situation import Situation
from sshgame.ai.flagship.threats import our_reserve
from sshgame.ai.flagship.weights import Weights
from sshgame.games.flagship.board import SIZE
from sshgame.games.flagship.view import FlagshipView

WINNING_LEAD = 25.0
FEW = 5
"""So few ships have room wherever ours stand, and only a chase can catch them."""
RECENT, FRESH = 12, 3
"""A ship tires once it has made more than three of our last twelve moves."""
TURNS = 40
"""The style fades away over this many turns."""
WING_PULL = 0.2
"""The most points for a step forward on the chosen wing."""
PACES = (-0.12, -0.04, 0.04)
"""Points for any step forward: it waits, or builds up, or presses."""


class Strategy:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        weights = self._weights = situation.weights
        self._steps = situation.geometry.steps
        kinds, exchanges = situation.kinds, situation.exchanges
        ours, theirs = squares_in(situation.position.ours), squares_in(situation.position.theirs)
        our_kinds = sorted({kinds[square] for square in ours})

        distance = _distances(situation.geometry)[:, theirs]
        nearness = weights.fear_per_move ** (distance - 1.0)
        fears = [[-exchanges.threat(kind, (), (kinds[at],)) for at in theirs] for kind in our_kinds]
        danger = np.maximum(fears, 0)[:, None] * nearness
        overall = 0.75 * danger.max(axis=2) + 0.25 * danger.sum(axis=2) / len(theirs) ** 0.5
        self._danger: dict[int, list[float]] = dict(zip(our_kinds, overall.tolist(), strict=True))
        unsafe = (danger * (distance == 1)).max(axis=2) > weights.unsafe
        routes = route_promises(situation, our_kinds, unsafe)
        self._route: dict[int, list[float]] = dict(zip(our_kinds, routes.tolist(), strict=True))
        attackers = nearness**2 @ np.array([situation.chances[kinds[at]] for at in theirs])
        attackers *= (nearness.max(axis=1) / attackers.sum(axis=1))[:, None]
        self._attackers: list[list[float]] = attackers.tolist()
        """For each square, how likely each rank of theirs is to attack it soon."""

        self._approach = weights.late_approach if len(theirs) <= MOST_ENEMIES else weights.approach
        self._approach *= 1 + situation.urgency / 2
        winning = exchanges.lead / WINNING_LEAD + situation.urgency / 2
        self._care = 1 - weights.finishing * min(1.0, max(0.0, winning))
        self._advance = {kind: _advance(kind, weights) for kind in our_kinds}
        self._squeeze = weights.squeeze * situation.passivity * (len(theirs) > FEW)
        self._safeties: dict[tuple[int, int, tuple[int, ...]], float] = {}
        self._safety_now = {square: self._safety(kinds, square) for square in ours}

        view = situation.view
        self._flagship_hides = afloat(view, 1 - situation.seat)[SUBMARINE] > 0
        recent = view.events[-2 - view.quiet_moves :]
        past = [situation.step_of(event)[:2] for event in recent if event.seat == view.seat]
        self._last = past[-1] if past else None
        self._made = Counter(past)
        self._recent_moves: dict[int, int] = {}
        """By the square of the ship that made them."""
        for start, end in past[-RECENT:]:
            self._recent_moves[end] = self._recent_moves.pop(start, 0) + 1

    def gain(self, step: Step) -> float:
        """Return the points that a move gains, apart from the attacks that the search sees."""
        if step.target is not None:
            return 0.0
        before = self._situation.kinds
        after = self._situation.position.moved(step.start, step.end).kinds()
        gain = self._placing(after, step.end) - self._placing(before, step.start)
        for square in {*self._steps[step.start], *self._steps[step.end]}:
            gain -= self._safety_now.get(square, 0.0)
            if EMPTY < after[square] < THEIR_KNOWN:
                gain += self._safety(after, square)
        return gain

    def repetition_cost(self, step: Step) -> float:
        """Return the points charged for going back, or for a move made since the last attack."""
        if step.target is not None:
            return 0.0
        back = (step.end, step.start)
        cost = self._weights.repeat * (self._made[step.start, step.end] + self._made[back] / 2)
        cost += self._weights.tiring * max(0, self._recent_moves.get(step.start, 0) - FRESH)
        return cost + self._weights.undo if back == self._last else cost

    def _placing(self, kinds: bytes, square: int) -> float:
        points = self._approach * self._route[kinds[square]][square]
        points += self._weights.company * min(3, len(our_reserve(kinds, self._steps[square])))
        if our_rank(kinds[square]) != FLAGSHIP or not self._flagship_hides:
            points += self._advance[kinds[square]] * min(square // SIZE, SIZE // 2)
            points += self._squeeze * min(square // SIZE, SIZE - 3)
        return points

    def _safety(self, kinds: bytes, square: int) -> float:
        """The recaptures that would answer an attack on our ship, less its danger."""
        kind, reserve = kinds[square], our_reserve(kinds, self._steps[square])
        safety = self._safeties.get((square, kind, reserve))
        if safety is None:
            swing, own = self._situation.exchanges.swing, our_rank(kind)
            avengers = [swing[rank] for rank in map(our_rank, reserve) if rank != FLAGSHIP]
            safety = -self._weights.danger * self._danger[kind][square]
            for rank in RANKS:
                if BEATS[rank][own] and rank != FLAGSHIP:
                    # Cover is worth only a little more than the ship that it covers.
                    stake = 2 - swing[own][rank]
                    revenge = 0.0
                    for avenger in avengers:
                        revenge = max(revenge, avenger[rank])
                    points = self._weights.cover * min(
                        revenge, stake
                    ) - self._weights.exposure * min(stake, 10.0)
                    safety += self._attackers[square][rank] * points
            safety = self._safeties[square, kind, reserve] = self._care * safety
        return safety


def _advance(kind: int, weights: Weights) -> float:
    """The points for each row that our kind of ship goes forward."""
    by_value = {
        1: weights.submarine_advance,
        2: weights.subchaser_advance,
        6: weights.heavy_advance,
        8: weights.heavy_advance,
    }
    extra = by_value.get(VALUES[our_rank(kind)], 0.0)
    if kind >= OUR_HIDDEN:
        extra += weights.hidden_advance
    return weights.advance + extra / SIZE


@cache
def _distances(geometry: Geometry) -> Ints:
    """Their moves to attack, by our square (row) and theirs."""
    return np.array(geometry.distance[THEIRS])


class Opening:
    """A style of opening for each match, so that none can be learnt."""

    def __init__(self, view: FlagshipView) -> None:
        assert view.seat is not None
        # Seeded by its own set-up, the style lasts the match and is as secret as the ships.
        random = Random(view.setups[view.seat])
        self._wing = random.uniform(0, SIZE - 1)
        self._pace = random.choice(PACES)
        self._strength = max(0.0, 1 - view.turn / TURNS)

    def gain(self, step: Step) -> float:
        """Return the points that the style adds to a move."""
        forward = step.end // SIZE - step.start // SIZE
        on_wing = max(0.0, 1 - abs(step.end % SIZE - self._wing) / 3)
        return self._strength * forward * (self._pace + WING_PULL * on_wing)
