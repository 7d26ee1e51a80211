"""What a move does beyond the search's sight: routes to targets, formation, and progress."""

from collections import Counter
from functools import cache
from random import Random

import numpy as np

from sshgame.ai.arrays import Ints
from sshgame.ai.flagship.bitboards import THEIRS, Geometry, squares_in
from sshgame.ai.flagship.endgame import MOST_ENEMIES
from sshgame.ai.flagship.planning.routes import route_promises
from sshgame.ai.flagship.position import EMPTY, THEIR_KNOWN, Step, our_rank
from sshgame.ai.flagship.ranks import BEATS, FLAGSHIP, RANKS, SUBMARINE, afloat
from sshgame.ai.flagship.situation import Situation
from sshgame.ai.flagship.threats import our_reserve
from sshgame.games.flagship.board import SIZE
from sshgame.games.flagship.view import FlagshipView

APPROACH, LATE_APPROACH = 0.15, 0.27
"""The weight of the attacks that we are moving towards: at first, and in a chase."""
DANGER, COVER, EXPOSURE = 0.054, 0.25, 0.13
"""The weights of the attacks that they are nearing, our recaptures, and what we would lose."""
FEAR_PER_MOVE = 0.61
UNSAFE = 2.0
"""Routes avoid squares where an attack at once would cost this many points."""
BOLDNESS, WINNING_LEAD = 0.63, 25.0
"""With such a lead, this share of the care for formation gives way to finishing the match."""
ADVANCE, COMPANY = 0.064, 0.041
"""Points for each row up to the middle of the board, and for each of up to three neighbours."""
UNDO_COST, REPEAT_COST = 1.2, 0.34
"""One ship cannot catch another, so others must join in."""
TURNS = 40
"""The style fades away over this many turns."""
WING_PULL = 0.2
"""The most points for a step forward on the chosen wing."""
PACES = (-0.12, -0.04, 0.04)
"""Points for any step forward: it waits, or builds up, or presses."""


class Strategy:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._steps = situation.geometry.steps
        kinds, exchanges = situation.kinds, situation.exchanges
        ours, theirs = squares_in(situation.position.ours), squares_in(situation.position.theirs)
        our_kinds = sorted({kinds[square] for square in ours})

        distance = _distances(situation.geometry)[:, theirs]
        nearness = FEAR_PER_MOVE ** (distance - 1.0)
        fears = [[-exchanges.threat(kind, (), (kinds[at],)) for at in theirs] for kind in our_kinds]
        danger = np.maximum(fears, 0)[:, None] * nearness
        overall = 0.75 * danger.max(axis=2) + 0.25 * danger.sum(axis=2) / len(theirs) ** 0.5
        self._danger: dict[int, list[float]] = dict(zip(our_kinds, overall.tolist(), strict=True))
        unsafe = (danger * (distance == 1)).max(axis=2) > UNSAFE
        routes = route_promises(situation, our_kinds, unsafe)
        self._route: dict[int, list[float]] = dict(zip(our_kinds, routes.tolist(), strict=True))
        attackers = nearness**2 @ np.array([situation.chances[kinds[at]] for at in theirs])
        attackers *= (nearness.max(axis=1) / attackers.sum(axis=1))[:, None]
        self._attackers: list[list[float]] = attackers.tolist()
        """For each square, how likely each rank of theirs is to attack it soon."""

        self._approach = LATE_APPROACH if len(theirs) <= MOST_ENEMIES else APPROACH
        self._approach *= 1 + situation.urgency / 2
        winning = exchanges.lead / WINNING_LEAD + situation.urgency / 2
        self._care = 1 - BOLDNESS * min(1.0, max(0.0, winning))
        self._safeties: dict[tuple[int, int, tuple[int, ...]], float] = {}
        self._safety_now = {square: self._safety(kinds, square) for square in ours}

        view = situation.view
        self._flagship_hides = afloat(view, 1 - situation.seat)[SUBMARINE] > 0
        recent = view.events[-2 - view.quiet_moves :]
        past = [situation.step_of(event)[:2] for event in recent if event.seat == view.seat]
        self._last = past[-1] if past else None
        self._made = Counter(past)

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
        cost = REPEAT_COST * (self._made[step.start, step.end] + self._made[back] / 2)
        return cost + UNDO_COST if back == self._last else cost

    def _placing(self, kinds: bytes, square: int) -> float:
        points = self._approach * self._route[kinds[square]][square]
        points += COMPANY * min(3, len(our_reserve(kinds, self._steps[square])))
        if our_rank(kinds[square]) != FLAGSHIP or not self._flagship_hides:
            points += ADVANCE * min(square // SIZE, SIZE // 2)
        return points

    def _safety(self, kinds: bytes, square: int) -> float:
        """The recaptures that would answer an attack on our ship, less its danger."""
        kind, reserve = kinds[square], our_reserve(kinds, self._steps[square])
        safety = self._safeties.get((square, kind, reserve))
        if safety is None:
            swing, own = self._situation.exchanges.swing, our_rank(kind)
            avengers = {our_rank(other) for other in reserve} - {FLAGSHIP}
            safety = -DANGER * self._danger[kind][square]
            for rank in RANKS:
                if BEATS[rank][own] and rank != FLAGSHIP:
                    # Cover is worth only a little more than the ship that it covers.
                    stake = 2 - swing[own][rank]
                    revenge = max([0.0, *(swing[avenger][rank] for avenger in avengers)])
                    points = COVER * min(revenge, stake) - EXPOSURE * min(stake, 10)
                    safety += self._attackers[square][rank] * points
            safety = self._safeties[square, kind, reserve] = self._care * safety
        return safety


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
