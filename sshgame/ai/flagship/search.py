"""An alpha-beta search of quiet moves, in which each line ends with a whole exchange.

A value is in points, for the side to move, and counts only what is still to be won.
"""

import math
import time
from collections.abc import Iterator
from typing import NamedTuple

from sshgame.ai.flagship.bitboards import OURS, THEIRS, squares_in
from sshgame.ai.flagship.endgame import Chase
from sshgame.ai.flagship.position import EMPTY, OUR_KNOWN, THEIR_KNOWN, Position, Step, our_rank
from sshgame.ai.flagship.ranks import BEATS, ends_match
from sshgame.ai.flagship.situation import Situation
from sshgame.ai.flagship.threats import Threat, Threats

DISCOUNT = 0.98
"""For each move of delay, so that a gain is taken and not put off."""
MOST_PRESSURE = 12.0
WIDTH = 4
"""How many of the most promising moves are searched in a position."""
EMERGENCY = 2.0
"""A threat of this many points must be answered."""
SURE_WIN = 200.0
"""More than any exchange can gain."""
ENDING = 0.8
"""An attack that gains this share of a win is taken to end the match."""
RARE = 0.04
"""A less likely result of our attack is judged without a search."""


class Judgement(NamedTuple):
    attack: float
    """The value of attacking at once."""
    standing: float
    """The value without a search."""
    emergency: int
    """The squares round a threat that must be answered, if there is one."""


class OutOfWork(Exception):
    """The search has used its allowance."""


class Search:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._weights = situation.weights
        pressure, parried = self._weights.pressure, self._weights.parried * situation.passivity
        self._pressure = (pressure * (1 - parried), pressure)
        self._geometry = situation.geometry
        self._threats = Threats(situation)
        self._chase = Chase(situation)
        self._judged: tuple[dict[int, Judgement], ...] = ({}, {})
        self._ordered: tuple[dict[int, list[Position]], ...] = ({}, {})
        self._bounds: dict[tuple[int, int, int], tuple[float, float]] = {}
        self._refutations = [0, 0]
        """By side: the two squares of the move that last cut the search short."""
        self._nodes = 0
        self._most_work = math.inf
        self._deadline = math.inf

    @property
    def work(self) -> int:
        """The positions and the recaptures looked at so far."""
        return self._nodes + self._situation.exchanges.work

    def limit(self, work: int, seconds: float) -> None:
        """Make `value` raise OutOfWork after this much work in all, or this much longer."""
        self._most_work = work
        self._deadline = time.monotonic() + seconds

    def value(self, step: Step, depth: int, floor: float = -math.inf) -> float:
        """Return what our move is worth, `depth` moves after it. Raises OutOfWork.

        A result below `floor` says only that the move is worth no more.
        """
        position = self._chase.position.moved(step.start, step.end)
        if step.target is None:
            return self._after(position, THEIRS, depth, floor, math.inf)
        total = self._situation.attack_bonus
        attacker, target = self._situation.kinds[step.start], self._situation.kinds[step.target]
        own = our_rank(attacker)
        for rank, chance in enumerate(self._situation.chances[target]):
            if not chance:
                continue
            total += chance * self._situation.exchanges.fight(attacker, target, rank)
            if ends_match(own, rank):
                if BEATS[own][rank] and chance > 0.999:
                    return SURE_WIN
                continue
            after = position.replaced(step.end, OUR_KNOWN + own if BEATS[own][rank] else EMPTY)
            after = after.replaced(step.target, THEIR_KNOWN + rank if BEATS[rank][own] else EMPTY)
            further = depth if chance > RARE else 0
            total += chance * self._after(after, THEIRS, further, -math.inf, math.inf)
        return total

    def _after(self, position: Position, side: int, depth: int, low: float, high: float) -> float:
        """The value for the side that has just moved."""
        return -DISCOUNT * self._search(position, side, depth, -high / DISCOUNT, -low / DISCOUNT)

    def _search(self, position: Position, side: int, depth: int, low: float, high: float) -> float:
        attack, standing, _ = self._judge(position, side)
        if depth == 0 or not position.ours or not position.theirs:
            return standing
        if attack >= high:
            return attack
        self._nodes += 1
        if self.work > self._most_work or time.monotonic() > self._deadline:
            raise OutOfWork
        key = (position.cells, side, depth)
        at_least, at_most = self._bounds.get(key, (-math.inf, math.inf))
        if at_least >= high or at_least == at_most:
            return at_least
        if at_most <= low:
            return at_most

        if depth == 1:
            best = max(attack, self._best_last_move(position, side, high))
        else:
            best = attack
            children = self._children(position, side)
            for place, child in enumerate(children):
                value = self._after(child, 1 - side, depth - 1, max(low, best), high)
                best = max(best, value)
                if best >= high:
                    children.insert(0, children.pop(place))
                    break
        best = max(best, -self._situation.exchanges.loss)  # A side with no move has lost.
        self._bounds[key] = (best if best > low else at_least, best if best < high else at_most)
        return best

    def _best_last_move(self, position: Position, side: int, high: float) -> float:
        best = -math.inf
        for child in self._ordered[side].get(position.cells) or self._moves(position, side):
            best = max(best, -DISCOUNT * self._judge(child, 1 - side).standing)
            if best >= high:
                self._refutations[side] = (
                    position.ours ^ child.ours | position.theirs ^ child.theirs
                )
                break
        return best

    def _children(self, position: Position, side: int) -> list[Position]:
        children = self._ordered[side].get(position.cells)
        if children is None:
            children = list(dict.fromkeys(self._moves(position, side)))
            children.sort(key=lambda child: self._judge(child, 1 - side).standing)
            children = self._ordered[side][position.cells] = children[:WIDTH]
        return children

    def _moves(self, position: Position, side: int) -> Iterator[Position]:
        """The quiet moves near the enemy, or near an emergency. The rest count as one pass."""
        own, other = position.ours, position.theirs
        if side != OURS:
            own, other = other, own
        spread, taken = self._geometry.spread, own | other
        emergency = self._judge(position, side).emergency
        contact = emergency or spread(spread(other))
        near = own & spread(contact)
        # What refuted the last line often refutes this one, and then no other move is needed.
        start, end = self._refutations[side] & near, self._refutations[side] & ~taken
        if start and end and (start | end) & contact:
            yield position.moved(start.bit_length() - 1, end.bit_length() - 1)
        if near != own or emergency:
            yield position
        for ships in (own & contact, near & ~contact):
            for start in squares_in(ships):
                for end in self._geometry.steps[start]:
                    if not taken >> end & 1 and (contact >> start & 1 or contact >> end & 1):
                        yield position.moved(start, end)

    def _judge(self, position: Position, side: int) -> Judgement:
        judged = self._judged[side].get(position.cells)
        if judged is None:
            self._nodes += 1
            own, other = self._threats.of(position, side), self._threats.of(position, 1 - side)
            attack = self._attack_value(own, other)
            waiting = self._pressure[side] * min(own[0].gain, MOST_PRESSURE) if own else 0.0
            if other:
                waiting -= self._pressure[1 - side] * min(other[0].gain, MOST_PRESSURE)
            if len(other) > 1:
                waiting -= self._weights.fork * other[1].gain
            promise = self._chase.promise(position)
            if side != OURS:
                promise = -promise
            emergency = 0
            if other and other[0].gain > EMERGENCY:
                emergency = self._geometry.exchange_zones[1 - side][other[0].target]
            judged = Judgement(attack + promise, max(attack, waiting) + promise, emergency)
            self._judged[side][position.cells] = judged
        return judged

    def _attack_value(self, own: list[Threat], other: list[Threat]) -> float:
        """The best attack, less the best threat that it leaves standing."""
        best = -math.inf
        for gain, target, attacker in own:
            if gain < ENDING * self._situation.exchanges.win:
                for counter in other:
                    if counter.target != attacker and counter.attacker != target:
                        gain -= self._weights.counter * counter.gain
                        break
            best = max(best, gain)
        return best
