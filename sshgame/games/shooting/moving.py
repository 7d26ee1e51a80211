"""Moving one ship of a set-up, while the others make way."""

from random import Random

from sshgame.games.shooting.fleets import Layout, Placement, all_placements, surroundings
from sshgame.games.squares import Square


def move_ship(
    layout: Layout, ship: int, placement: Placement, random: Random, *, may_touch: bool
) -> Layout:
    """Return a legal layout with that ship there. Those in its way go to random free places."""

    def closed_by(squares: Placement) -> set[Square]:
        return set(squares) if may_touch else set(squares) | surroundings(squares)

    in_the_way = closed_by(placement)
    kept = {
        n: other for n, other in enumerate(layout) if n != ship and in_the_way.isdisjoint(other)
    }
    placed = {**kept, ship: placement}
    while homeless := [n for n in range(len(layout)) if n not in placed]:
        closed = set().union(*map(closed_by, placed.values()))
        length = len(layout[homeless[0]])
        if free := [each for each in all_placements(length) if closed.isdisjoint(each)]:
            placed[homeless[0]] = random.choice(free)
        else:
            # Ten ships kept apart can leave no room for a long one, so another moves too.
            del placed[random.choice([n for n in placed if n != ship])]
    return tuple(placed[n] for n in range(len(layout)))
