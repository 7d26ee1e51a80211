"""What a fight between any two ships is worth to the thinker, in points.

Tables are indexed by kinds of ship. A kind below `HIDDEN` is an announced rank. From there on,
ours are the ranks again, unannounced, and theirs are the hidden ships, one kind each.
The weights here and in `evaluation.py` were tuned by self-play.
"""

import numpy as np

from benchmarks.strength.flagship.first_admiral.beliefs import BEATS, RANK, VALUES, Beliefs, afloat
from sshgame.ai.arrays import Flags, Floats, Ints
from sshgame.games.flagship.board import FLAGSHIP, QUIET_MOVES_TO_DRAW, SUBCHASER, SUBMARINE
from sshgame.games.flagship.view import FlagshipView

FORCE = {FLAGSHIP: 10, 8: 7, 6: 5, 5: 4, 4: 3, 3: 2, SUBCHASER: 4, SUBMARINE: 8}
HIDDEN = len(VALUES)

WIN, LOSS = 36.0, -72.0
SECRET = 0.18
"""The share of a ship's worth that lies in its being unknown."""
BLUFF = 0.27
ATTACK_BONUS, LATE_ATTACK_BONUS = 0.4, 4.5
"""Added to every attack of ours: always, and by the time that a draw falls due."""
HOPELESS_LEAD = -20

_FLAG, _CHASER, _SUB = RANK[FLAGSHIP], RANK[SUBCHASER], RANK[SUBMARINE]
ENDS_MATCH: Flags = np.zeros_like(BEATS)
ENDS_MATCH[_SUB, _FLAG] = ENDS_MATCH[_FLAG, _SUB] = True


class ExchangeValues:
    def __init__(self, view: FlagshipView, beliefs: Beliefs) -> None:
        assert view.seat is not None
        ours, theirs = afloat(view, view.seat), afloat(view, 1 - view.seat)
        our_worth, their_worth = _worth(ours, theirs), _worth(theirs, ours)
        by_rank = swings(our_worth, their_worth)
        by_rank[_SUB, _FLAG], by_rank[_FLAG, _SUB] = WIN, LOSS

        self.chances: Floats = np.concatenate((np.eye(HIDDEN), beliefs.chances))
        """The chance of each rank for each of their kinds."""

        unmasked = by_rank - SECRET * our_worth[:, None] * (BEATS & ~ENDS_MATCH)
        learnt = np.tile(SECRET * their_worth * (BEATS.T & ~ENDS_MATCH), (2, 1))
        is_hidden = np.arange(len(self.chances))[:, None] >= HIDDEN
        by_kind = np.concatenate((by_rank, unmasked))
        self.fight: Floats = by_kind[:, None] + learnt[:, None] * is_hidden
        """Our gain from a fight, by our kind, their kind and their true rank."""

        self.attack_bonus = ATTACK_BONUS
        if ours @ our_worth - theirs @ their_worth > HOPELESS_LEAD:
            self.attack_bonus += LATE_ATTACK_BONUS * view.quiet_moves / QUIET_MOVES_TO_DRAW

        unannounced = afloat(view, view.seat, hidden=True)
        as_they_see_it = unannounced @ by_rank / max(1, unannounced.sum())
        seen = np.concatenate((by_rank, np.tile(as_they_see_it, (HIDDEN, 1))))
        self.attack_chance: Floats = (0.8 - seen / 4).clip(0.1, 1)
        """The chance that they attack our kind with their rank, judging by what they know."""
        self.attack_chance[HIDDEN:, _SUB] = self.attack_chance[HIDDEN:, _SUB].clip(0.5)

        expected = self.fight * self.chances
        self.attack: Floats = (expected.sum(axis=2) + self.attack_bonus).clip(0).astype(np.float32)
        """What we expect from attacking, by our kind and theirs, where it pays."""
        harm = -(expected * self.attack_chance[:, None]).sum(axis=2)
        self.threat: Floats = harm.clip(0).astype(np.float32)
        """What we expect to lose when they have the chance to attack."""
        self.attraction: Floats = self.attack.copy()
        """What draws a ship on. A hidden one also closes on ships that must fear it: a bluff."""
        bluffers = self.attraction[HIDDEN : HIDDEN + _FLAG]
        np.maximum(bluffers, BLUFF * self.chances @ as_they_see_it, out=bluffers)


def swings(our_worth: Floats, their_worth: Floats) -> Floats:
    """What they lose less what we lose, when our rank (row) fights theirs."""
    swing: Floats = their_worth * ~BEATS.T - our_worth[:, None] * ~BEATS
    return swing


def _worth(own: Ints, other: Ints) -> Floats:
    """Each rank's worth to a side, given the ships that both have left."""
    worth = np.array([FORCE[value] for value in VALUES], float)
    worth[_CHASER] = 1 + 6 * min(2, other[_SUB] / max(1, own[_CHASER])) ** 0.7
    worth[_SUB] += 3
    if other[_FLAG]:
        # Only a Submarine can take a Flagship, so the last ones are dear.
        worth[_SUB] += 13 / max(1, own[_SUB]) ** 1.5 - 1
    # A ship that few can beat rules the endgame.
    worth += 4 / (1 + other @ BEATS) - 0.4
    # A Flagship is a burden while they have Submarines, and then a sure draw for the weaker side.
    worth[_FLAG] -= 2 * other[_SUB]
    if not other[_SUB] and (other - own) @ worth > 4:
        worth[_FLAG] += 10
    return worth
