"""What a review of Flagship holds. `analysis.py` makes it."""

from dataclasses import dataclass, field

from sshgame.ai.review import Decision, KeyMoment, Progress, Review
from sshgame.games import GAMES, Square
from sshgame.games.flagship.board import RANKS, Move

AS_GOOD = 0.5
"""Moves that differ by fewer points are about as good as each other."""


def _own_count(turn: int) -> int:
    """The sides take turns, and each counts its own moves."""
    return (turn + 1) // 2


@dataclass(frozen=True, slots=True)
class TurningAttack:
    turn: int
    """The move's number in the match, from 1, and so its index in `FlagshipReview.balance`."""
    by_player: bool
    target: Square
    attacker: int
    defender: int
    """The two values announced."""
    swing: int
    """The change in the balance: above zero, for the player."""
    decisive: bool
    """A Submarine took a Flagship, which ended the match."""

    def describe(self) -> str:
        """Return the verdict, after the number of the attacker's move."""
        return f"Move {_own_count(self.turn)}: {self.verdict()}"

    def verdict(self) -> str:
        """Return who attacked whom, and what it did for the player."""
        own, other = ("your", "their") if self.by_player else ("their", "your")
        if self.decisive:
            effect = f"which {'won' if self.swing > 0 else 'lost'} you the match"
        else:
            effect = f"a {'gain' if self.swing > 0 else 'loss'} of {abs(self.swing)} for you"
        return (
            f"{own} {RANKS[self.attacker].name} attacked "
            f"{other} {RANKS[self.defender].name} on {self.target}, {effect}."
        )


@dataclass(frozen=True, slots=True)
class FlagshipReview(Review):
    """`skill` compares the player's moves with the best that a short search finds.

    `luck` is the force won in attacks, less what the odds on the hidden ships promised.
    """

    forces: tuple[tuple[int, ...], ...]
    """For each seat, its points of force afloat before the first move and after every move."""
    turning_attacks: tuple[TurningAttack, ...]
    """At most five attacks that moved the balance most, in the order played."""
    winner: int | None = None
    """None unless the moves themselves won the match."""
    costs: dict[int, dict[str, float]] = field(default_factory=dict)
    """For each decision's turn, the points that each legal move gives up, by its notation."""

    @property
    def balance(self) -> tuple[int, ...]:
        """The player's force less the opponent's, indexed like `forces`."""
        own, other = self.forces[self.seat], self.forces[1 - self.seat]
        return tuple(ours - theirs for ours, theirs in zip(own, other, strict=True))

    def question(self, decision: Decision) -> str:
        move = self.move(decision.played)
        attack = f" and attacked {move.target}" if move.target else ""
        return (
            f"Move {_own_count(decision.turn)}: you went from {move.start} to {move.end}{attack}."
        )

    def answer(self, decision: Decision) -> str:
        return f"Better was {self._in_words(decision.better)}. {decision.why}"

    def move(self, notation: str) -> Move:
        move = GAMES[self.game].parse(notation)
        assert isinstance(move, Move)
        return move

    def _in_words(self, notation: str) -> str:
        move = self.move(notation)
        return f"{move.start} to {move.end}" + (f", attacking {move.target}" if move.target else "")

    def key_moments(self) -> list[KeyMoment]:
        return [KeyMoment(attack.turn, attack.describe()) for attack in self.turning_attacks]

    def details(self) -> list[str]:
        return [attack.describe() for attack in self.turning_attacks]

    def progress(self) -> Progress:
        return Progress("Forces", self.forces)

    def findings(self) -> list[str]:
        if abs(self.luck) < 1:
            findings = ["Luck: the attacks went about as the odds promised."]
        else:
            way = "better" if self.luck > 0 else "worse"
            findings = [f"Luck: attacks went {abs(self.luck):.1f} points {way} than the odds."]
        lead = self.balance[-1]
        if lead:
            findings.append(f"You ended {abs(lead)} {'ahead' if lead > 0 else 'behind'} in force.")
        else:
            findings.append("The forces ended level.")
        if self.turning_attacks:
            findings.append(self._turning_point())
        return findings

    def judge(self, decision: Decision, move: object) -> str | None:
        costs = self.costs.get(decision.turn, {})
        # An attack may leave out its only target.
        named = (name for name in costs if name == str(move) or name.startswith(f"{move} "))
        name = next(named, None)
        if name is None:
            return None
        if name == decision.better:
            return f"Well found. {decision.why}"
        if costs[name] < AS_GOOD:
            return f"That is about as good as {self._in_words(decision.better)}. {decision.why}"
        if name == decision.played:
            verdict = "That is the move that you played."
        elif costs[name] < costs[decision.played] - AS_GOOD:
            verdict = "That beats the move that you played."
        else:
            verdict = "That is no better than the move that you played."
        return f"{verdict} {self.answer(decision)}"

    def _turning_point(self) -> str:
        """Only an attack that favoured the winner can have turned the match."""
        won = self.winner == self.seat
        turning = [attack for attack in self.turning_attacks if (attack.swing > 0) == won]
        label = "turning point"
        if self.winner is None or not turning:
            turning, label = list(self.turning_attacks), "biggest swing"
        top = max(turning, key=lambda attack: (attack.decisive, abs(attack.swing)))
        return f"The {label} was move {_own_count(top.turn)}: {top.verdict()}"
