"""A set-up with a sheltered Flagship and a mixed front line, different every time."""

from random import Random

from sshgame.games.flagship.board import (
    FLAGSHIP,
    FLEET_VALUES,
    FORWARD,
    HOME_ROW,
    HOME_SQUARES,
    SUBCHASER,
    SUBMARINE,
)
from sshgame.games.flagship.rules import Deploy

FORWARDNESS = {8: 1.0, 6: 0.8, 5: 0.6, 4: 0.4, 3: 0.3, SUBCHASER: 0.3, SUBMARINE: 0.5}
"""How much each kind leans to the front."""


def sheltered_setup(seat: int, random: Random) -> Deploy:
    home = HOME_SQUARES[seat]
    flagship = random.choice([square for square in home if square.row == HOME_ROW[seat]])
    if random.random() < 0.15:
        flagship = flagship.shifted(0, FORWARD[seat])
    # No ship can be attacked while the square in front of it is taken.
    guard = flagship.shifted(0, FORWARD[seat])
    ships = {flagship: FLAGSHIP, guard: random.choice((SUBCHASER, SUBCHASER, SUBMARINE, 4))}

    values = list(FLEET_VALUES)
    for value in ships.values():
        values.remove(value)
    values.sort(key=lambda value: FORWARDNESS[value] + random.random())
    squares = random.sample([square for square in home if square not in ships], len(values))
    squares.sort(key=lambda square: abs(square.row - HOME_ROW[seat]))
    ships.update(zip(squares, values, strict=True))
    return Deploy(tuple(sorted(ships.items())))
