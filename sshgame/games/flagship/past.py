"""Earlier positions, and what each ship has done. Both come from a view, so they hold no secret."""

from collections import deque
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from sshgame.games.base import Phase
from sshgame.games.flagship.board import Board, Piece, targets
from sshgame.games.flagship.view import FlagshipView, MoveEvent
from sshgame.games.squares import Square

MOST_ENCOUNTERS = 12
"""A ship's record keeps only its latest."""
ROUTE_LENGTH = 7
"""And this many of the squares that it has left."""
NEAR = 2
"""A ship this many squares from another could be attacked by it in one move."""


class Act(StrEnum):
    SANK = "sank"
    """It survived an attack, whichever ship began it."""
    BLOCKED = "blocked"
    """It moved to where it could have attacked, and did not."""
    APPROACHED = "approached"
    """It moved closer to an announced ship, and ended near it."""
    LEFT = "left"
    """It was near an announced ship, and moved further away."""


class Encounter(NamedTuple):
    turn: int
    act: Act
    other: Piece
    """The enemy ship, which is `announced` only if it was before that turn."""
    square: Square
    """Where the other stood."""


@dataclass(slots=True)
class ShipRecord:
    moves: int = 0
    route: deque[Square] = field(default_factory=lambda: deque(maxlen=ROUTE_LENGTH))
    encounters: deque[Encounter] = field(default_factory=lambda: deque(maxlen=MOST_ENCOUNTERS))


def _starting_board(view: FlagshipView) -> dict[Square, Piece]:
    """Take every move back. A value that has been announced since stays known."""
    board = dict(view.board)
    for move in reversed(view.events):
        if attack := move.attack:
            board[move.end] = Piece(move.seat, attack.attacker, move.end)
            board[attack.target] = Piece(1 - move.seat, attack.defender, attack.target)
        board[move.start] = board.pop(move.end)
    return {square: Piece(piece.seat, piece.value, square) for square, piece in board.items()}


def _play(board: dict[Square, Piece], move: MoveEvent) -> list[Piece]:
    """Make the move on the board, and return the ships that sink."""
    board[move.end] = board.pop(move.start)
    sunk = []
    if attack := move.attack:
        for square in (move.end, attack.target):
            if square in attack.removed:
                sunk.append(board.pop(square))
            else:
                board[square] = board[square]._replace(announced=True)
    return sunk


def position_after(view: FlagshipView, moves: int) -> FlagshipView:
    """Return the position after that many moves, with every value that the viewer knows now."""
    board, events = _starting_board(view), view.events[:moves]
    losses: tuple[list[int], ...] = ([], [])
    quiet_moves = 0
    for move in events:
        quiet_moves = 0 if move.attack else quiet_moves + 1
        for sunk in _play(board, move):
            assert sunk.value
            losses[sunk.seat].append(sunk.value)
    return replace(
        view,
        phase=Phase.PLAY,
        turn=len(events) + 1,
        to_move=(),
        outcome=None,
        events=events,
        board=dict(sorted(board.items())),
        losses=tuple(map(tuple, losses)),
        quiet_moves=quiet_moves,
    )


def _distance(one: Square, other: Square) -> int:
    return max(abs(one.column - other.column), abs(one.row - other.row))


def _quiet_encounter(board: Board, move: MoveEvent) -> tuple[Act, Square] | None:
    """What a move without an attack did about an enemy ship. `board` is from before it."""
    if blocked := targets(board, move.end, move.seat):
        return Act.BLOCKED, blocked[0]
    changes = [
        (min(before, after), Act.APPROACHED if after < before else Act.LEFT, square)
        for square, piece in board.items()
        if piece.announced and piece.seat != move.seat
        if (before := _distance(move.start, square)) != (after := _distance(move.end, square))
        and min(before, after) <= NEAR
    ]
    return min(changes)[1:] if changes else None


def ship_records(view: FlagshipView) -> dict[Square, ShipRecord]:
    """Return the record of every ship, afloat or not, by its origin."""
    board = _starting_board(view)
    records = {origin: ShipRecord() for origin in board}
    for turn, move in enumerate(view.events, 1):
        mover = board[move.start]
        records[mover.origin].moves += 1
        records[mover.origin].route.append(move.start)
        if attack := move.attack:
            defender = board[attack.target]
            if move.end not in attack.removed:
                sinking = Encounter(turn, Act.SANK, defender, attack.target)
                records[mover.origin].encounters.append(sinking)
            if attack.target not in attack.removed:
                sinking = Encounter(turn, Act.SANK, mover, move.end)
                records[defender.origin].encounters.append(sinking)
        elif met := _quiet_encounter(board, move):
            act, square = met
            records[mover.origin].encounters.append(Encounter(turn, act, board[square], square))
        _play(board, move)
    return records
