"""What each hidden enemy ship has done, counted move by move from what both players saw."""

from dataclasses import dataclass, field
from enum import IntEnum

from sshgame.ai.flagship.bitboards import OURS, THEIRS, geometry_for, index_of
from sshgame.ai.flagship.ranks import RANK
from sshgame.games.flagship.board import SIZE
from sshgame.games.flagship.view import FlagshipView, MoveEvent

NEAR = 3
"""A move says something about ships that are within this many moves of an attack."""


class Act(IntEnum):
    """What a ship did about one of ours."""

    THREATENED = 0
    APPROACHED = 1
    WITHDREW = 2
    HELD_FIRE = 3
    FLED = 4
    STOOD = 5
    """It stayed where ours could attack it."""
    OFFERED = 6
    """It moved to where ours could attack it."""
    SPARED = 7
    """It held fire at a ship that had none beside it to recapture."""
    FORGAVE = 8
    """It held fire at a ship that had just won an attack."""
    COVERED = 9
    """It moved beside a ship of its own that ours could attack."""


@dataclass
class Record:
    origin: int
    """The square that it was set up on."""
    moves: int = 0
    first_moved: int = 0
    """The turn of its first move, if it has moved."""
    advance: int = 0
    """The most rows that it has been ahead of its origin."""
    acts: dict[tuple[Act, int | None], int] = field(default_factory=dict)
    """How often it did each, by the rank of our ship: None for one that was unannounced."""

    def note(self, act: Act, rank: int | None) -> None:
        self.acts[act, rank] = self.acts.get((act, rank), 0) + 1


class Clues:
    """Follows one match for one seat. Each `update` reads only the moves that are new."""

    def __init__(self, view: FlagshipView) -> None:
        assert view.seat is not None
        self._seat = view.seat
        self._geometry = geometry_for(view.options["moves"])
        self._read = 0
        seats = _starting_squares(view)
        self._taken = set(seats)
        self._ours: dict[int, int | None] = {
            square: None for square, seat in seats.items() if seat == view.seat
        }
        self.hidden = {
            square: Record(square) for square, seat in seats.items() if seat != view.seat
        }
        """The enemy's unannounced ships, by their present squares."""
        self.announced: dict[int, int] = {}
        """The rank of each enemy ship that has been announced, by its origin."""
        self._last_attacker: int | None = None
        self.update(view)
        # A position that was not reached by moves may have ships that are announced already.
        for square, piece in view.board.items():
            if piece.announced:
                self.hidden.pop(index_of(square, view.seat), None)

    def update(self, view: FlagshipView) -> None:
        for event in view.events[self._read :]:
            self._read += 1
            self._follow(event)

    def _follow(self, event: MoveEvent) -> None:
        start, end = index_of(event.start, self._seat), index_of(event.end, self._seat)
        if event.seat == self._seat:
            self._ours[end] = self._ours.pop(start)
        else:
            if not event.attack:
                self._note_ships_left_alone(start)
            if start in self.hidden:
                self.hidden[end] = self.hidden.pop(start)
                self._note_move(self.hidden[end], start, end)
        self._taken ^= {start, end}
        self._last_attacker = end if event.attack else None
        if attack := event.attack:
            attacker = (end, RANK[attack.attacker])
            defender = (index_of(attack.target, self._seat), RANK[attack.defender])
            for square, rank in (attacker, defender):
                if square in self._ours:
                    self._ours[square] = rank
                elif square in self.hidden:
                    self.announced[self.hidden.pop(square).origin] = rank
            for removed in attack.removed:
                self._ours.pop(index_of(removed, self._seat), None)
                self._taken.remove(index_of(removed, self._seat))

    def _note_ships_left_alone(self, mover: int) -> None:
        steps = self._geometry.steps
        for square, rank in self._ours.items():
            for arrival in self._geometry.attack_squares[THEIRS][square]:
                if arrival not in self._taken:
                    for start in steps[arrival]:
                        if start in self.hidden:
                            self._note_held_fire(self.hidden[start], square)
            if rank is not None:
                for other, record in self.hidden.items():
                    if self._can_attack(square, other):
                        record.note(Act.FLED if other == mover else Act.STOOD, rank)

    def _note_held_fire(self, record: Record, target: int) -> None:
        rank = self._ours[target]
        defended = any(square in self._ours for square in self._geometry.steps[target])
        record.note(Act.HELD_FIRE if defended else Act.SPARED, rank)
        if target == self._last_attacker:
            record.note(Act.FORGAVE, rank)

    def _note_move(self, record: Record, start: int, end: int) -> None:
        record.moves += 1
        record.first_moved = record.first_moved or self._read
        record.advance = max(record.advance, record.origin // SIZE - end // SIZE)
        beside = self._taken.intersection(self._geometry.steps[end]) - {start, *self._ours}
        acts = set()
        for square, rank in self._ours.items():
            distance = self._geometry.distance[THEIRS][square]
            if distance[end] == 1 < distance[start]:
                acts.add((Act.THREATENED, rank))
            elif rank is not None and distance[end] < distance[start] <= NEAR + 1:
                acts.add((Act.APPROACHED, rank))
            elif rank is not None and distance[start] < distance[end] <= NEAR + 1:
                acts.add((Act.WITHDREW, rank))
            if self._can_attack(square, end):
                acts.add((Act.OFFERED, rank))
            if rank is not None and any(self._can_attack(square, other) for other in beside):
                acts.add((Act.COVERED, rank))
        for act, rank in acts:
            record.note(act, rank)

    def _can_attack(self, ours: int, theirs: int) -> bool:
        if self._geometry.distance[OURS][theirs][ours] != 1:
            return False
        return not self._taken.issuperset(self._geometry.attack_squares[OURS][theirs])


def _starting_squares(view: FlagshipView) -> dict[int, int]:
    """The seat of the ship on each square at the start, found by undoing the moves."""
    seats = {square: piece.seat for square, piece in view.board.items()}
    for event in reversed(view.events):
        if event.attack:
            seats[event.attack.target] = 1 - event.seat
        seats.pop(event.end, None)
        seats[event.start] = event.seat
    return {index_of(square, view.seat or 0): seat for square, seat in seats.items()}
