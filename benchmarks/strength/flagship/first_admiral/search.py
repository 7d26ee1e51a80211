"""Valuing each legal move: by the position it leaves, or the best reply in many possible worlds."""

import numpy as np
from numpy.random import Generator

from benchmarks.strength.flagship.first_admiral import endgame
from benchmarks.strength.flagship.first_admiral.beliefs import Beliefs
from benchmarks.strength.flagship.first_admiral.bitboards import (
    OURS,
    SUNK,
    THEIRS,
    bitboards_for,
    square_at,
)
from benchmarks.strength.flagship.first_admiral.evaluation import evaluate
from benchmarks.strength.flagship.first_admiral.exchange_values import HIDDEN, WIN, ExchangeValues
from benchmarks.strength.flagship.first_admiral.positions import (
    NO_TARGET,
    Moves,
    Positions,
    moves_in,
)
from sshgame.ai.arrays import Floats, Ints
from sshgame.games.flagship.board import Move
from sshgame.games.flagship.view import FlagshipView

WORLDS = 200
TRUST_IN_REPLY = 0.75
"""Below 1, because the search lets them choose a reply as if they knew our ships."""


class Search:
    """Moves are numbered as in `legal_moves`."""

    def __init__(self, view: FlagshipView, beliefs: Beliefs, *, confines: bool = False) -> None:
        self._seat = view.seat or 0
        self._beliefs = beliefs
        self._bitboards = bitboards_for(view.options["moves"])
        self._exchanges = ExchangeValues(view, beliefs)
        self._now = Positions.of(view)
        self._confines = confines and len(self._now.squares[THEIRS]) <= endgame.MOST_ENEMIES
        self._moves = moves_in(self._now, OURS, self._bitboards, self._exchanges)
        self._outlook = self._evaluate(self._moves, to_move=THEIRS)

    def legal_moves(self) -> list[Move]:
        ours, theirs = (
            [square_at(index, self._seat) for index in side.ravel().tolist()]
            for side in self._now.squares
        )
        legal = []
        moves = np.array((self._moves.ship, self._moves.end, self._moves.target))
        for ship, end, target in moves.T.tolist():
            aim = None if target == NO_TARGET else theirs[target]
            legal.append(Move(ours[ship], square_at(end, self._seat), aim is not None, aim))
        return legal

    def static_values(self) -> Floats:
        """Each move's worth, from the position that it leaves."""
        return self._by_move(self._outlook)

    def searched_values(self, candidates: Ints, random: Generator) -> Floats:
        """The worth of some moves, after every reply."""
        results = np.flatnonzero(np.isin(self._moves.move, candidates) & ~self._moves.final)
        distinct, copies = _distinct(self._moves.after.take(results))
        outlook = self._outlook.copy()
        deeper = self._after_reply(distinct, random)[copies]
        outlook[results] += TRUST_IN_REPLY * (deeper - outlook[results])
        return self._by_move(outlook)[candidates]

    def _after_reply(self, positions: Positions, random: Generator) -> Floats:
        """In each world they make their best quiet move, or a better attack if they dare."""
        replies = moves_in(positions, THEIRS, self._bitboards, self._exchanges)
        worth = replies.gain + self._evaluate(replies, to_move=OURS)
        quiet = np.count_nonzero(replies.target == NO_TARGET)
        best_quiet = np.full(positions.kinds[OURS].shape[1], WIN)
        np.minimum.at(best_quiet, replies.parent[:quiet], worth[:quiet])

        parent = replies.parent[quiet:]
        by_rank = np.zeros((len(parent), HIDDEN))
        by_rank[replies.move[quiet:] - quiet, replies.rank[quiet:]] = worth[quiet:]
        attack_chance = self._exchanges.attack_chance[
            positions.kinds[OURS][replies.target[quiet:], parent]
        ]
        harm = attack_chance * (best_quiet[parent, None] - by_rank)

        announced = np.repeat(np.arange(HIDDEN)[:, None], WORLDS, axis=1)
        worlds = np.concatenate((announced, self._beliefs.draw_worlds(WORLDS, random)))
        ranks = worlds[positions.kinds[THEIRS][replies.ship[quiet:], parent]]
        worst = np.zeros((len(best_quiet), WORLDS))
        for position, harms in zip(parent, np.take_along_axis(harm, ranks, axis=1), strict=True):
            np.maximum(worst[position], harms, out=worst[position])
        expected: Floats = best_quiet - worst.mean(axis=1)
        return expected

    def _evaluate(self, moves: Moves, to_move: int) -> Floats:
        outlook = evaluate(moves.after, to_move, self._bitboards, self._exchanges)
        if self._confines:
            outlook += endgame.confinement(moves.after, self._bitboards, self._exchanges)
        # A certain win counts twice, so that no promise of one can outweigh it.
        certain_win = (moves.gain > 0) & (moves.chance > 0.99)
        return np.where(moves.final, WIN * certain_win, outlook)

    def _by_move(self, outlook: Floats) -> Floats:
        moves = self._moves
        worth = np.bincount(moves.move, moves.chance * (moves.gain + outlook))
        with_bonus: Floats = worth + self._exchanges.attack_bonus * (moves.target != NO_TARGET)
        return with_bonus


def _distinct(positions: Positions) -> tuple[Positions, Ints]:
    """Beating one rank leaves the same position as beating another: search it once."""
    survivors = np.where(positions.squares[THEIRS] == SUNK, 0, positions.kinds[THEIRS])
    keys = np.concatenate((*positions.squares, survivors)).T
    seen: dict[bytes, int] = {}
    first = [seen.setdefault(key.tobytes(), number) for number, key in enumerate(keys)]
    columns, copies = np.unique(np.array(first, int), return_inverse=True)
    return positions.take(columns), copies
