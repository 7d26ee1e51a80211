"""Valuing each legal move: at a glance, or by the best reply to it in many possible worlds."""

import numpy as np
from numpy.random import Generator

from sshgame.ai.arrays import Floats, Ints
from sshgame.ai.flagship import nets
from sshgame.ai.flagship.beliefs import Beliefs
from sshgame.ai.flagship.chart import OURS, SUNK, THEIRS, chart_of, square_at
from sshgame.ai.flagship.positions import NO_TARGET, Moves, Positions, moves_in
from sshgame.ai.flagship.prospects import prospects
from sshgame.ai.flagship.stakes import HIDDEN, WIN, Stakes
from sshgame.games.flagship.board import Move
from sshgame.games.flagship.rules import FlagshipView

WORLDS = 200
TRUST_IN_REPLY = 0.75
"""Below 1, because the search lets them choose a reply as if they knew our ships."""


class Search:
    """Moves are numbered as in `sails`."""

    def __init__(self, view: FlagshipView, beliefs: Beliefs, *, casts_nets: bool = False) -> None:
        self._seat = view.seat or 0
        self._beliefs = beliefs
        self._chart = chart_of(view.options["moves"])
        self._stakes = Stakes(view, beliefs)
        self._now = Positions.of(view)
        self._casts_nets = casts_nets and len(self._now.squares[THEIRS]) <= nets.MOST_ENEMIES
        self._moves = moves_in(self._now, OURS, self._chart, self._stakes)
        self._outlook = self._judge(self._moves, to_move=THEIRS)

    def sails(self) -> list[Move]:
        ours, theirs = (
            [square_at(index, self._seat) for index in side.ravel().tolist()]
            for side in self._now.squares
        )
        sails = []
        moves = np.array((self._moves.ship, self._moves.end, self._moves.target))
        for ship, end, target in moves.T.tolist():
            aim = None if target == NO_TARGET else theirs[target]
            sails.append(Move(ours[ship], square_at(end, self._seat), aim is not None, aim))
        return sails

    def glance(self) -> Floats:
        """Each move's worth, from the position that it leaves."""
        return self._by_move(self._outlook)

    def deepen(self, candidates: Ints, random: Generator) -> Floats:
        """The worth of some moves, after every reply."""
        results = np.flatnonzero(np.isin(self._moves.move, candidates) & ~self._moves.final)
        distinct, copies = _distinct(self._moves.after.take(results))
        outlook = self._outlook.copy()
        deeper = self._after_reply(distinct, random)[copies]
        outlook[results] += TRUST_IN_REPLY * (deeper - outlook[results])
        return self._by_move(outlook)[candidates]

    def _after_reply(self, positions: Positions, random: Generator) -> Floats:
        """In each world they make their best quiet move, or a better attack if they dare."""
        replies = moves_in(positions, THEIRS, self._chart, self._stakes)
        worth = replies.gain + self._judge(replies, to_move=OURS)
        quiet = np.count_nonzero(replies.target == NO_TARGET)
        calm = np.full(positions.kinds[OURS].shape[1], WIN)
        np.minimum.at(calm, replies.parent[:quiet], worth[:quiet])

        parent = replies.parent[quiet:]
        by_rank = np.zeros((len(parent), HIDDEN))
        by_rank[replies.move[quiet:] - quiet, replies.rank[quiet:]] = worth[quiet:]
        daring = self._stakes.daring[positions.kinds[OURS][replies.target[quiet:], parent]]
        harm = daring * (calm[parent, None] - by_rank)

        announced = np.repeat(np.arange(HIDDEN)[:, None], WORLDS, axis=1)
        worlds = np.concatenate((announced, self._beliefs.draw_worlds(WORLDS, random)))
        ranks = worlds[positions.kinds[THEIRS][replies.ship[quiet:], parent]]
        worst = np.zeros((len(calm), WORLDS))
        for position, harms in zip(parent, np.take_along_axis(harm, ranks, axis=1), strict=True):
            np.maximum(worst[position], harms, out=worst[position])
        expected: Floats = calm - worst.mean(axis=1)
        return expected

    def _judge(self, moves: Moves, to_move: int) -> Floats:
        outlook = prospects(moves.after, to_move, self._chart, self._stakes)
        if self._casts_nets:
            outlook += nets.nets(moves.after, self._chart, self._stakes)
        # A certain win counts twice, so that no promise of one can outweigh it.
        certain_win = (moves.gain > 0) & (moves.chance > 0.99)
        return np.where(moves.final, WIN * certain_win, outlook)

    def _by_move(self, outlook: Floats) -> Floats:
        moves = self._moves
        worth = np.bincount(moves.move, moves.chance * (moves.gain + outlook))
        urged: Floats = worth + self._stakes.urge * (moves.target != NO_TARGET)
        return urged


def _distinct(positions: Positions) -> tuple[Positions, Ints]:
    """Beating one rank leaves the same position as beating another: search it once."""
    survivors = np.where(positions.squares[THEIRS] == SUNK, 0, positions.kinds[THEIRS])
    keys = np.concatenate((*positions.squares, survivors)).T
    seen: dict[bytes, int] = {}
    first = [seen.setdefault(key.tobytes(), number) for number, key in enumerate(keys)]
    columns, copies = np.unique(np.array(first, int), return_inverse=True)
    return positions.take(columns), copies
