"""Set-ups in several styles. All shelter the Flagship, and put unlike ships side by side."""

from random import Random

from sshgame.games.flagship.board import (
    FLAGSHIP,
    FLEET_VALUES,
    FORWARD,
    HOME_ROW,
    HOME_SQUARES,
    SUBCHASER,
    SUBMARINE,
    beats,
    neighbours,
)
from sshgame.games.squares import Square

STYLES = (
    # A screen of light ships, with the heavy ones behind it to recapture.
    {8: 0.3, 6: 0.4, 5: 0.5, 4: 0.7, 3: 0.8, SUBCHASER: 0.5, SUBMARINE: 0.4},
    # Submarines in wait for whoever leads with heavy ships.
    {8: 0.4, 6: 0.5, 5: 0.5, 4: 0.4, 3: 0.4, SUBCHASER: 0.4, SUBMARINE: 0.8},
    # The middle ranks lead.
    {8: 0.3, 6: 0.8, 5: 0.9, 4: 0.6, 3: 0.3, SUBCHASER: 0.4, SUBMARINE: 0.4},
    # No lean at all.
    {8: 0.5, 6: 0.5, 5: 0.5, 4: 0.5, 3: 0.5, SUBCHASER: 0.5, SUBMARINE: 0.5},
)
"""How much each value leans to the front."""
FLAGSHIP_IN_MIDDLE_ROW = 0.25
DRAFTS = 12
"""The best covered of this many is played."""


def sheltered_setup(seat: int, moves: str, random: Random) -> dict[Square, int]:
    """Return a set-up in a style drawn at random."""
    style = random.choice(STYLES)
    flagship = random.choice([at for at in HOME_SQUARES[seat] if at.row == HOME_ROW[seat]])
    if random.random() < FLAGSHIP_IN_MIDDLE_ROW:
        flagship = flagship.shifted(0, FORWARD[seat])
    drafts = [_draft(seat, flagship, style, random) for _ in range(DRAFTS)]
    return max(drafts, key=lambda draft: _cover(draft, seat, moves))


def _draft(
    seat: int, flagship: Square, style: dict[int, float], random: Random
) -> dict[Square, int]:
    # No ship can be attacked while the square in front of it is taken.
    guard = flagship.shifted(0, FORWARD[seat])
    ships = {flagship: FLAGSHIP, guard: random.choice((SUBCHASER, SUBCHASER, SUBMARINE, 4, 5))}
    values = list(FLEET_VALUES)
    for value in ships.values():
        values.remove(value)
    values.sort(key=lambda value: style[value] + random.random())
    squares = random.sample([at for at in HOME_SQUARES[seat] if at not in ships], len(values))
    squares.sort(key=lambda square: abs(square.row - HOME_ROW[seat]))
    ships.update(zip(squares, values, strict=True))
    return ships


def _cover(ships: dict[Square, int], seat: int, moves: str) -> float:
    """The share of the attacks that would sink an exposed ship, and could then be avenged."""
    lost = avenged = 0
    for square, value in ships.items():
        if square.shifted(0, FORWARD[seat]) in ships:
            continue
        beside = {ships[at] for at in neighbours(square, moves) if at in ships} - {FLAGSHIP}
        for attacker in FLEET_VALUES:
            if beats(attacker, value):
                lost += 1
                avenged += any(beats(avenger, attacker) for avenger in beside)
    return avenged / lost
