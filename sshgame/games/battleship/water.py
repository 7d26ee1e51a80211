"""The water that follows from Battleship's answers when ships may not touch."""

from sshgame.games.shooting.fleets import SIZE, surroundings
from sshgame.games.shooting.rules import ShootingView
from sshgame.games.squares import Square

_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def certain_water(view: ShootingView, owner: int) -> set[Square]:
    """Return the untried squares of `owner` at the corner of a hit, or around a sunk ship."""
    if view.may_touch:
        return set()
    struck = [shot for shot in view.events if shot.seat != owner and shot.hit_count]
    hits = {shot.shots[0] for shot in struck}
    water = {hit.shifted(*step) for hit in hits for step in _CORNERS}
    for shot in struck:
        if shot.sunk:
            water |= surroundings(_hits_joined_to(shot.shots[0], hits))
    return {square for square in water if square.within(SIZE)} - view.tried_by(1 - owner)


def _hits_joined_to(start: Square, hits: set[Square]) -> tuple[Square, ...]:
    joined = [start]
    for step in _SIDES:
        square = start
        while (square := square.shifted(*step)) in hits:
            joined.append(square)
    return tuple(joined)
