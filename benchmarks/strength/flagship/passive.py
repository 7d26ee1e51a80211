"""Two opponents that play for a draw."""

from random import Random

from sshgame.games import Phase, Square
from sshgame.games.flagship.board import HOME_ROW, Move, beats, legal_moves
from sshgame.games.flagship.rules import Deploy
from sshgame.games.flagship.view import FlagshipView

# From the back row to the front one, with 0 for an empty square.
_WALL = ((0, 0, 2, 10, 0, 3, 3, 0), (3, 2, 4, 2, 4, 2, 4, 5), (5, 1, 6, 1, 8, 1, 6, 1))
_FORTRESS = ((10, 2, 3, 3, 3, 0, 0, 4), (2, 1, 8, 2, 1, 4, 4, 0), (1, 6, 5, 1, 6, 5, 2, 0))


def wall(view: FlagshipView, random: Random) -> str:
    """A full front row of strong ships. It never attacks, and moves its rearmost ships."""
    if view.phase is Phase.SETUP:
        return _deploy(_WALL, view.seat, random)
    return _wait(view, random)


def fortress(view: FlagshipView, random: Random) -> str:
    """The Flagship deep in a corner. It waits too, but sinks any known ship that it can."""
    if view.phase is Phase.SETUP:
        return _deploy(_FORTRESS, view.seat, random)
    for move in legal_moves(view.board, view.seat, view.options["moves"]):
        enemy = view.board[move.target].value if move.target else None
        if enemy and beats(view.board[move.start].value, enemy):
            return str(move)
    return _wait(view, random)


def _deploy(rows: tuple[tuple[int, ...], ...], seat: int, random: Random) -> str:
    mirrored = random.random() < 0.5
    ships = [
        (Square(column, abs(HOME_ROW[seat] - depth)), value)
        for depth, row in enumerate(rows)
        for column, value in enumerate(reversed(row) if mirrored else row)
        if value
    ]
    return str(Deploy(tuple(sorted(ships))))


def _wait(view: FlagshipView, random: Random) -> str:
    """Move to and fro as far back as possible, and leave the Flagship where it is."""

    def exposure(move: Move) -> float:
        depth = sum(abs(at.row - HOME_ROW[view.seat]) for at in (move.start, move.end))
        return depth + (10 if view.board[move.start].value == 10 else 0) + random.random()

    legal = legal_moves(view.board, view.seat, view.options["moves"])
    return str(min((move for move in legal if not move.attacks), key=exposure))
