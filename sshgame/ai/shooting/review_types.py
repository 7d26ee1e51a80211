"""What a review of Battleship or Salvo holds. `review.py` makes it."""

from dataclasses import dataclass, replace

from sshgame.ai.review import Decision, KeyMoment, Progress, Review
from sshgame.games import GAMES, Salvo, Square
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import Fire
from sshgame.words import listed

_AS_GOOD = 0.1
"""The share of the better move's worth that another try may give away, and still be praised."""


@dataclass(frozen=True, slots=True)
class ShootingTurn:
    """One of the player's shots, or salvos, against what they knew just before it."""

    number: int
    """The match's turn, as in the list of moves."""
    heat: tuple[float, ...]
    """Each square's chance of holding a ship, in reading order. Squares already tried have 0."""
    shots: tuple[Square, ...]
    best: tuple[Square, ...]
    """As many squares as `shots`: the likeliest, and the player's own where they tie."""
    hit_squares: tuple[Square, ...]
    """The shots that really hit, also where Salvo did not say so at the time."""

    def chance(self, square: Square) -> float:
        return self.heat[square.row * SIZE + square.column]

    @property
    def expected(self) -> float:
        """The hits to expect from `shots`. For one shot, its chance."""
        return sum(map(self.chance, self.shots))

    @property
    def best_expected(self) -> float:
        return sum(map(self.chance, self.best))

    @property
    def cost(self) -> float:
        """The expected hits given away, against the best shots."""
        return self.best_expected - self.expected

    def verdict(self) -> str:
        """Return two sentences: what the shots could expect, and what was best."""
        shots, best = (" ".join(map(str, squares)) for squares in (self.shots, self.best))
        was_best = set(self.shots) == set(self.best)
        if len(self.shots) == 1:
            result = "hit" if self.hit_squares else "missed"
            fired = f"{shots} had a chance of {self.expected:.0%} and {result}"
            better = f"The best was {best}, at {self.best_expected:.0%}."
        else:
            hits = len(self.hit_squares)
            fired = f"{shots} could expect {self.expected:.1f} hits and scored {hits}"
            better = f"The best was {best}, at {self.best_expected:.1f}."
        return f"{fired}. {'Nothing was likelier.' if was_best else better}"


@dataclass(frozen=True, slots=True)
class ShootingReview(Review):
    """`skill` is the hits that the player's shots could expect, as a share of the best shots'.

    `luck` is the hits scored less the hits expected.
    """

    opponent_luck: float
    turns: tuple[ShootingTurn, ...]
    race: tuple[tuple[int, ...], ...]
    """For each seat, its hits so far after each of its turns, from a 0 before the first."""
    fleet_squares: int
    """The hits that win: the top of the race chart."""

    def key_moments(self) -> list[KeyMoment]:
        decided = {decision.turn for decision in self.decisions}
        return [
            KeyMoment(taken, self.describe(turn))
            for taken, turn in enumerate(self.turns, 1)
            if turn.number in decided
        ]

    def describe(self, turn: ShootingTurn) -> str:
        return f"{self._counted(turn)}: {turn.verdict()}"

    def question(self, decision: Decision) -> str:
        turn = self._turn_of(decision)
        return f"{self._counted(turn)}: you fired at {listed(turn.shots)}."

    def answer(self, decision: Decision) -> str:
        better = self.better_squares(decision)
        return f"Better {'were' if len(better) > 1 else 'was'} {listed(better)}. {decision.why}"

    def better_squares(self, decision: Decision) -> tuple[Square, ...]:
        better = GAMES[self.game].parse(decision.better)
        assert isinstance(better, Fire)
        return better.squares

    def _turn_of(self, decision: Decision) -> ShootingTurn:
        return next(turn for turn in self.turns if turn.number == decision.turn)

    def _counted(self, turn: ShootingTurn) -> str:
        """By the player's own count, which in Battleship is about half the match's."""
        taken = sum(each.number <= turn.number for each in self.turns)
        return f"{'Salvo' if self.game == Salvo.name else 'Shot'} {taken}"

    def judge(self, decision: Decision, move: object) -> str:
        assert isinstance(move, Fire)
        better = self.better_squares(decision)
        tried = replace(self._turn_of(decision), shots=move.squares, best=better)
        if len(move.squares) == 1:
            odds = f"{move.squares[0]} had a chance of {tried.expected:.0%}"
        else:
            odds = f"That salvo could expect {tried.expected:.1f} hits"
        if tried.cost <= _AS_GOOD * tried.best_expected:
            return f"Well found. {odds}, about the best there was."
        return f"{odds}. {self.answer(decision)}"

    def details(self) -> list[str]:
        return [self.describe(turn) for turn in self.turns]

    def progress(self) -> Progress:
        return Progress("Hits", self.race)

    def findings(self) -> list[str]:
        own = _hits_by_luck(self.luck, "you")
        return [f"Luck: it {own}, and {_hits_by_luck(self.opponent_luck, 'your opponent')}."]


def _hits_by_luck(luck: float, whom: str) -> str:
    if abs(luck) < 0.5:
        return f"made no difference to {whom}"
    return f"{'gave' if luck > 0 else 'cost'} {whom} {abs(luck):.1f} hits"
