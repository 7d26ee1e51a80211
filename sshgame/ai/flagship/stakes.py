"""What a fight between any two ships is worth to the thinker, in points of force.

Tables are indexed by kinds of ship. A kind below `HIDDEN` is an announced rank. From there on,
ours are the ranks again, unannounced, and theirs are the hidden ships, one kind each.
"""

import numpy as np

from sshgame.ai.arrays import Flags, Floats, Ints
from sshgame.ai.flagship.beliefs import BEATS, RANK, VALUES, Beliefs, afloat
from sshgame.games.flagship import QUIET_MOVES_TO_DRAW, FlagshipView
from sshgame.games.flagship_board import FLAGSHIP, SUBCHASER, SUBMARINE

FORCE = {FLAGSHIP: 10, 8: 7, 6: 5, 5: 4, 4: 3, 3: 2, SUBCHASER: 4, SUBMARINE: 8}
HIDDEN = len(VALUES)

P = dict(
    win=40,
    loss=80,
    secret=0.2,
    urge=5,
    urge0=0.0,
    bluff=0.3,
    last=10,
    bold=0.6,
    gam=0.75,
    c1=0.08,
    c2=0.08,
    c3=0.12,
    t1=0.1,
    t2=0.5,
    now=0.8,
    mix=0.5,
    width=10,
    conduct=1,
    slow=1.5,
    chaser=3,
)

_FLAG, _CHASER, _SUB = RANK[FLAGSHIP], RANK[SUBCHASER], RANK[SUBMARINE]
ENDS_MATCH: Flags = np.zeros_like(BEATS)
ENDS_MATCH[_SUB, _FLAG] = ENDS_MATCH[_FLAG, _SUB] = True


class Stakes:
    def __init__(self, view: FlagshipView, beliefs: Beliefs) -> None:
        assert view.seat is not None
        ours, theirs = afloat(view, view.seat), afloat(view, 1 - view.seat)
        our_worth, their_worth = _worth(ours, theirs), _worth(theirs, ours)
        self.chances: Floats = np.concatenate((np.eye(HIDDEN), beliefs.chances))
        """The chance of each rank for each of their kinds."""

        by_rank = their_worth * ~BEATS.T - our_worth[:, None] * ~BEATS
        by_rank[_SUB, _FLAG], by_rank[_FLAG, _SUB] = P["win"], -P["loss"]
        we_survive, they_survive = BEATS & ~ENDS_MATCH, BEATS.T & ~ENDS_MATCH
        unmasked = by_rank - P["secret"] * our_worth[:, None] * we_survive
        learnt = P["secret"] * their_worth * they_survive
        is_hidden = np.arange(len(self.chances))[:, None] >= HIDDEN
        self.fight: Floats = (
            np.concatenate((by_rank, unmasked))[:, None]
            + np.tile(learnt, (2, 1))[:, None] * is_hidden
        )
        """Our gain from a fight, by our kind, their kind and their true rank."""

        lead = ours @ our_worth - theirs @ their_worth
        self.urge: float = P["urge0"] + P["urge"] * view.quiet_moves / QUIET_MOVES_TO_DRAW * (
            lead > -15
        )
        """Added to our attacks as a draw comes nearer, unless a draw would be a rescue."""

        unannounced = afloat(view, view.seat, hidden=True)
        as_they_see_it = unannounced @ by_rank / max(1, unannounced.sum())
        seen = np.concatenate((by_rank, np.tile(as_they_see_it, (HIDDEN, 1))))
        self.daring: Floats = (P["bold"] - seen / 4).clip(0.1, 1)
        """The chance that they attack our kind with their rank, judging by what they know."""
        self.daring[:, _SUB] = np.maximum(
            self.daring[:, _SUB], 0.5 * (np.arange(2 * HIDDEN) >= HIDDEN)
        )

        attack = (self.fight * self.chances).sum(axis=2) + self.urge
        self.attack: Floats = attack.clip(0).astype(np.float32)
        """What we expect from attacking, by our kind and theirs, where it pays."""
        harm = -(self.fight * self.chances * self.daring[:, None]).sum(axis=2)
        self.threat: Floats = harm.clip(0).astype(np.float32)
        """What we expect to lose when they have the chance to attack."""
        bluff = P["bluff"] * (self.chances @ as_they_see_it).clip(0)
        self.lure: Floats = self.attack.copy()
        """What draws a ship on. A hidden one also closes in on ships that must fear it: a bluff."""
        self.lure[HIDDEN : HIDDEN + _FLAG] = np.maximum(self.lure[HIDDEN : HIDDEN + _FLAG], bluff)


def _worth(own: Ints, other: Ints) -> Floats:
    """Each rank's worth to a side, given the ships that both have left."""
    worth = np.array([FORCE[value] for value in VALUES], float)
    worth[_CHASER] = 1 + P["chaser"] * min(2, other[_SUB] / max(1, own[_CHASER])) ** 0.7
    if other[_FLAG]:
        # Only a Submarine can win, so the last ones are dear.
        worth[_SUB] += P["last"] / max(1, own[_SUB]) ** 1.5 - 1
    # While they have Submarines a Flagship is a burden, and without them it is unbeatable.
    worth[_FLAG] -= 2 * other[_SUB]
    if not other[_SUB] and other @ worth > own @ worth + 10:
        worth[_FLAG] += 10
    return worth
