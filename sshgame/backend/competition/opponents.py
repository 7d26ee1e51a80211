"""Choosing who meets whom. Entrants are their numbers, and nothing here touches the store."""

from collections.abc import Collection, Container, Sequence
from typing import NamedTuple

NEAR_PLACES = 12
"""How far apart in an arena's table two players may be, when neither has waited."""
SECONDS_TO_ACCEPT_ANYONE = 30


class Waiting(NamedTuple):
    number: int
    position: int
    """In the table."""
    waited: float
    last_opponent: int | None
    first_move_lead: int
    """Their matches in the first seat, less those in the second."""


def pair_arena(
    waiting: Sequence[Waiting], present: Collection[int], kept_apart: Container[frozenset[int]]
) -> list[tuple[int, int]]:
    """Return pairs in the order of their seats. Whoever has waited longest chooses first.

    `present` has everyone who could be paired now or after their match.
    """

    def has_other_opponents(player: Waiting) -> bool:
        return any(
            other not in (player.number, player.last_opponent)
            and frozenset((player.number, other)) not in kept_apart
            for other in present
        )

    def may_meet(one: Waiting, other: Waiting) -> bool:
        return frozenset((one.number, other.number)) not in kept_apart and not any(
            player.last_opponent == opponent.number and has_other_opponents(player)
            for player, opponent in ((one, other), (other, one))
        )

    queue = sorted(waiting, key=lambda player: (-player.waited, player.position))
    furthest = max((player.position for player in waiting), default=0)
    pairs = []
    while queue:
        player = queue.pop(0)
        reach = NEAR_PLACES + furthest * player.waited / SECONDS_TO_ACCEPT_ANYONE
        distances = {other: abs(other.position - player.position) for other in queue}
        near = [other for other in queue if distances[other] <= reach]
        near.sort(key=distances.__getitem__)
        if opponent := next((other for other in near if may_meet(player, other)), None):
            queue.remove(opponent)
            first, second = sorted((player, opponent), key=lambda each: each.first_move_lead)
            pairs.append((first.number, second.number))
    return pairs


def league_schedule(numbers: Sequence[int]) -> list[tuple[int, int]]:
    """Return every pair once, round by round. Nobody's count of each seat differs by over one."""
    # The circle method: one stays put, or is a bye, and the others turn around them.
    circle = list(numbers)
    fixed = None if len(circle) % 2 else circle.pop()
    size = len(circle)
    pairs = []
    for turn in range(size):
        if fixed is not None:
            pairs.append((fixed, circle[turn]) if turn % 2 else (circle[turn], fixed))
        for step in range(1, size // 2 + 1):
            ahead, behind = circle[(turn + step) % size], circle[(turn - step) % size]
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
    return pairs
