"""Valuing each legal move: at a glance, or by their best reply in many possible worlds."""

import numpy as np
from numpy.random import Generator

from sshgame.ai.arrays import Floats, Ints
from sshgame.ai.flagship.beliefs import Beliefs
from sshgame.ai.flagship.chart import OURS, THEIRS, chart_of, square_at
from sshgame.ai.flagship.positions import NO_TARGET, Moves, Positions, moves_in
from sshgame.ai.flagship.prospects import prospects
from sshgame.ai.flagship.stakes import HIDDEN, P, Stakes
from sshgame.games.flagship import FlagshipView
from sshgame.games.flagship_board import Sail

WORLDS = 200


class Search:
    """Moves are numbered as in `sails`."""

    def __init__(self, view: FlagshipView, beliefs: Beliefs) -> None:
        self._seat = view.seat or 0
        self._beliefs = beliefs
        self._chart = chart_of(view.options["moves"])
        self._stakes = Stakes(view, beliefs)
        self._now = Positions.of(view)
        self._moves = moves_in(self._now, OURS, self._chart, self._stakes)
        self._outlook = self._judge(self._moves, to_move=THEIRS)

    def sail(self, number: int) -> Sail:
        ship, end, target = (
            self._moves.ship[number],
            self._moves.end[number],
            self._moves.target[number],
        )
        start = square_at(self._now.squares[OURS][ship, 0], self._seat)
        if target == NO_TARGET:
            return Sail(start, square_at(end, self._seat))
        aim = square_at(self._now.squares[THEIRS][target, 0], self._seat)
        return Sail(start, square_at(end, self._seat), True, aim)

    def glance(self) -> Floats:
        """Each move's worth, from the position that it leaves."""
        return self._by_move(self._outlook)

    def deepen(self, candidates: Ints, random: Generator) -> Floats:
        """The worth of some moves, after every reply."""
        results = np.flatnonzero(np.isin(self._moves.move, candidates) & ~self._moves.final)
        after = self._moves.after.take(results)
        # Beating one rank leaves the same position as beating another.
        rows = np.concatenate(
            (*after.squares, np.where(after.squares[THEIRS] == 64, 0, after.kinds[THEIRS]))
        )
        seen: dict[bytes, int] = {}
        same = [seen.setdefault(row.tobytes(), number) for number, row in enumerate(rows.T)]
        distinct, inverse = np.unique(np.array(same, int), return_inverse=True)
        outlook = self._outlook.copy()
        outlook[results] += P["mix"] * (
            self._after_reply(after.take(distinct), random)[inverse] - outlook[results]
        )
        return self._by_move(outlook)[candidates]

    def _after_reply(self, positions: Positions, random: Generator) -> Floats:
        """In each world they attack if they dare and it hurts us more than their best quiet move."""
        replies = moves_in(positions, THEIRS, self._chart, self._stakes)
        worth = replies.gain + self._judge(replies, to_move=OURS)
        quiet = np.count_nonzero(replies.target == NO_TARGET)
        calm = np.full(positions.kinds[OURS].shape[1], float(P["win"]))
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
        return prospects(moves.after, to_move, self._chart, self._stakes) * ~moves.final

    def _by_move(self, outlook: Floats) -> Floats:
        moves = self._moves
        worth = np.bincount(moves.move, moves.chance * (moves.gain + outlook))
        return worth + self._stakes.urge * (moves.target != NO_TARGET)
