"""All that the thinker knows before a move, in the form that the search works on."""

from sshgame.ai.flagship.beliefs.chances import Chances
from sshgame.ai.flagship.bitboards import OURS, geometry_for, index_of, square_at, squares_in
from sshgame.ai.flagship.exchanges import Exchanges
from sshgame.ai.flagship.position import (
    EMPTY,
    OUR_HIDDEN,
    OUR_KNOWN,
    THEIR_HIDDEN,
    THEIR_KNOWN,
    Position,
    Step,
    our_rank,
)
from sshgame.ai.flagship.ranks import RANK, RANKS, SUNK_BY
from sshgame.ai.flagship.weights import FITTED, Weights
from sshgame.games.flagship.board import QUIET_MOVES_TO_DRAW, Move
from sshgame.games.flagship.view import FlagshipView, MoveEvent

ALIKE = 0.12
"""Hidden ships whose chances differ by less than this in all share a kind, which saves work."""
ACTIVE_TURNS = 30
"""An enemy that starts a fight this often is not passive at all."""
MOST_LEAD = 40.0
"""A greater lead makes a draw no worse."""
HOPELESS_LEAD = -28
"""Further behind than this, a draw is welcome."""


class Situation:
    def __init__(self, view: FlagshipView, hidden: Chances, weights: Weights = FITTED) -> None:
        assert view.seat is not None
        self.view, self.seat, self.weights = view, view.seat, weights
        self.geometry = geometry_for(view.options["moves"])
        self.chances = {
            THEIR_KNOWN + known: [float(rank == known) for rank in RANKS] for known in RANKS
        }
        """The chance of each rank, for each of their kinds."""
        self.position = Position(0, 0, 0)
        for name, piece in view.board.items():
            square = index_of(name, view.seat)
            if piece.seat == view.seat:
                kind = (OUR_KNOWN if piece.announced else OUR_HIDDEN) + RANK[piece.value or 0]
            elif piece.announced:
                kind = THEIR_KNOWN + RANK[piece.value or 0]
            else:
                kind = self._hidden_kind(hidden[square])
            self.position = self.position.replaced(square, kind)
        self.kinds = self.position.kinds()
        self.exchanges = Exchanges(view, self.chances, weights)
        self.urgency = 0.0
        """From 0 to 1, as an unwanted draw comes nearer."""
        if self.exchanges.lead > HOPELESS_LEAD:
            self.urgency = view.quiet_moves / QUIET_MOVES_TO_DRAW
        late = weights.late_attack * (0.2 + 0.8 * self.urgency)
        late += weights.lead_attack * min(MOST_LEAD, max(0.0, self.exchanges.lead))
        passivity = self.passivity = _passivity(view)
        self.attack_bonus = (late + weights.passive_attack * passivity) * self.urgency
        self.welcome = (weights.welcome + weights.passive_welcome * passivity) * self.attack_bonus
        """Taken off every attack of theirs, since that puts off the draw too."""
        self.attack_bonus += weights.boldness

    def legal_steps(self) -> list[Step]:
        """Return every legal move."""
        targets: dict[int, list[int]] = {}
        for target in squares_in(self.position.theirs):
            for arrival in self.geometry.attack_squares[OURS][target]:
                targets.setdefault(arrival, []).append(target)
        return [
            Step(start, end, target)
            for start in squares_in(self.position.ours)
            for end in self.geometry.steps[start]
            if self.kinds[end] == EMPTY
            for target in (None, *targets.get(end, ()))
        ]

    def is_hopeless(self, step: Step) -> bool:
        """Return whether a move is an attack that is sure to lose."""
        if step.target is None:
            return False
        return self.must_lose(self.kinds[step.start], self.kinds[step.target])

    def must_lose(self, attacker: int, target: int) -> bool:
        """Return whether our kind is sure to lose to their kind, and sink nothing."""
        chances = self.chances[target]
        return not any(chances[rank] for rank in SUNK_BY[our_rank(attacker)])

    def move_of(self, step: Step) -> Move:
        """Return the step in the game's own terms."""
        start, end = square_at(step.start, self.seat), square_at(step.end, self.seat)
        if step.target is None:
            return Move(start, end)
        return Move(start, end, True, square_at(step.target, self.seat))

    def step_of(self, event: MoveEvent) -> Step:
        """Return a move of the match as a step."""
        target = index_of(event.attack.target, self.seat) if event.attack else None
        return Step(index_of(event.start, self.seat), index_of(event.end, self.seat), target)

    def add_kind(self, chances: list[float]) -> int:
        """Return a new kind of enemy ship, with these chances of each rank."""
        kind = THEIR_KNOWN + len(self.chances)
        self.chances[kind] = chances
        return kind

    def _hidden_kind(self, chances: list[float]) -> int:
        for kind in range(THEIR_HIDDEN, THEIR_KNOWN + len(self.chances)):
            pairs = zip(chances, self.chances[kind], strict=True)
            if sum(abs(own - other) for own, other in pairs) < ALIKE:
                return kind
        return self.add_kind(chances)


def _passivity(view: FlagshipView) -> float:
    """From 0 to 1, by how seldom the enemy has attacked without being attacked first."""
    fights, quiet = 1, 0
    for event in view.events:
        if event.attack and event.seat != view.seat and quiet:
            fights += 1
        quiet = 0 if event.attack else quiet + 1
    return max(0.0, 1 - ACTIVE_TURNS * fights / (len(view.events) + 1))
