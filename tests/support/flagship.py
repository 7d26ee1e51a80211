"""Flagship positions for tests."""

from collections import Counter
from dataclasses import replace
from random import Random

from sshgame.games import GAMES
from sshgame.games.flagship.board import FLEET_VALUES, Piece
from sshgame.games.squares import parse_square

RULES = GAMES["flagship"]


def set_up(options, random):
    state = RULES.start(options)
    for seat in (0, 1):
        state = RULES.apply(state, seat, RULES.random_setup(options, seat, random))
    return state


def after(state, *moves):
    for move in moves:
        state = RULES.apply(state, RULES.to_move(state)[0], RULES.parse(move))
    return state


def position(red, blue, moves="any"):
    """Ships such as 'C3=10', with a star if announced. All the others have been lost."""
    board, losses = {}, []
    for seat, ships in enumerate((red, blue)):
        for ship in ships.split():
            name, value = ship.rstrip("*").split("=")
            square = parse_square(name, 8)
            board[square] = Piece(seat, int(value), square, ship.endswith("*"))
        afloat = Counter(piece.value for piece in board.values() if piece.seat == seat)
        losses.append(tuple((Counter(FLEET_VALUES) - afloat).elements()))
    return replace(set_up({"moves": moves}, Random(0)), board=board, losses=tuple(losses))
