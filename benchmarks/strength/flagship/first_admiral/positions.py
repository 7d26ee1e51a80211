"""Many positions at once, and every move from them. A position is a column in each array."""

from dataclasses import dataclass

import numpy as np

from benchmarks.strength.flagship.first_admiral.beliefs import BEATS, RANK
from benchmarks.strength.flagship.first_admiral.bitboards import (
    BIT,
    OURS,
    SUNK,
    THEIRS,
    Bitboards,
    index_of,
)
from benchmarks.strength.flagship.first_admiral.exchange_values import (
    ENDS_MATCH,
    HIDDEN,
    ExchangeValues,
)
from sshgame.ai.arrays import Flags, Floats, Ints
from sshgame.games.flagship.view import FlagshipView

NO_TARGET = -1


@dataclass(frozen=True, slots=True)
class Positions:
    """For each side, its ships' (rows) squares and kinds."""

    squares: tuple[Ints, ...]
    kinds: tuple[Ints, ...]

    @classmethod
    def of(cls, view: FlagshipView) -> "Positions":
        assert view.seat is not None
        squares: tuple[list[int], ...] = ([], [])
        kinds: tuple[list[int], ...] = ([], [])
        next_hidden = HIDDEN
        for square, piece in view.board.items():
            side = OURS if piece.seat == view.seat else THEIRS
            squares[side].append(index_of(square, view.seat))
            if side == THEIRS and not piece.announced:
                kinds[side].append(next_hidden)
                next_hidden += 1
            else:
                kinds[side].append(RANK[piece.value or 0] + (0 if piece.announced else HIDDEN))
        return cls(
            tuple(np.array(side)[:, None] for side in squares),
            tuple(np.array(side)[:, None] for side in kinds),
        )

    def take(self, columns: Ints) -> "Positions":
        return Positions(
            tuple(side.take(columns, axis=1) for side in self.squares),
            tuple(side.take(columns, axis=1) for side in self.kinds),
        )

    def empty(self) -> Ints:
        """A bitboard of each position's empty squares."""
        free: Ints = ~np.bitwise_or.reduce(BIT[np.concatenate(self.squares)])
        return free

    def pairs(self, exchanges: ExchangeValues) -> Ints:
        """Flat indices into the tables of `exchanges`, by our ship, theirs and position."""
        index: Ints = self.kinds[OURS][:, None] * exchanges.attack.shape[1] + self.kinds[THEIRS]
        return index


@dataclass(frozen=True, slots=True)
class Moves:
    """One side's legal moves, and their results: an attack has one for each rank it may meet."""

    parent: Ints
    """By move: the position that it is made in."""
    ship: Ints
    end: Ints
    target: Ints

    move: Ints
    """By result: the move that leads to it."""
    rank: Ints
    """Their ship's rank in the fight."""
    chance: Floats
    gain: Floats
    final: Flags
    after: Positions


def moves_in(
    positions: Positions, side: int, bitboards: Bitboards, exchanges: ExchangeValues
) -> Moves:
    ends = bitboards.steps[positions.squares[side]]
    ship, parent, step = (BIT[ends] & positions.empty()[:, None]).nonzero()
    end = ends[ship, parent, step]
    target, approach = (
        bitboards.attack_squares[side][positions.squares[1 - side]][:, parent] & BIT[end]
    ).nonzero()
    quiet = len(end)
    every = np.concatenate((np.arange(quiet), approach))
    parent, ship, end = parent[every], ship[every], end[every]
    target = np.concatenate((np.full(quiet, NO_TARGET), target))

    ours, theirs = (ship, target) if side == OURS else (target, ship)
    attack, rank = exchanges.chances[
        positions.kinds[THEIRS][theirs[quiet:], parent[quiet:]]
    ].nonzero()
    attack += quiet
    move = np.concatenate((np.arange(quiet), attack))
    after = positions.take(parent[move])
    after.squares[side][ship[move], np.arange(len(move))] = end[move]

    fights = np.arange(quiet, len(move))
    ours, theirs = ours[attack], theirs[attack]
    our_kind, their_kind = after.kinds[OURS][ours, fights], after.kinds[THEIRS][theirs, fights]
    our_rank = our_kind % HIDDEN
    for fighter, ships, own, other in (
        (OURS, ours, our_rank, rank),
        (THEIRS, theirs, rank, our_rank),
    ):
        after.kinds[fighter][ships, fights] = own
        beaten = ~BEATS[own, other]
        after.squares[fighter][ships[beaten], fights[beaten]] = SUNK

    return Moves(
        parent,
        ship,
        end,
        target,
        move,
        rank=np.concatenate((np.zeros(quiet, int), rank)),
        chance=np.concatenate((np.ones(quiet), exchanges.chances[their_kind, rank])),
        gain=np.concatenate((np.zeros(quiet), exchanges.fight[our_kind, their_kind, rank])),
        final=np.concatenate((np.zeros(quiet, bool), ENDS_MATCH[our_rank, rank])),
        after=after,
    )
