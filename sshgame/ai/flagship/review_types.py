"""What a review of Flagship holds. `review.py` makes it."""

from dataclasses import dataclass

from sshgame.ai.review import KeyMoment, Progress, Review
from sshgame.games import Square
from sshgame.games.flagship.board import RANKS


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
        """Return the verdict, after the move's number."""
        return f"Move {self.turn}: {self.verdict()}"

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

    @property
    def balance(self) -> tuple[int, ...]:
        """The player's force less the opponent's, indexed like `forces`."""
        own, other = self.forces[self.seat], self.forces[1 - self.seat]
        return tuple(ours - theirs for ours, theirs in zip(own, other, strict=True))

    @property
    def luck_scale(self) -> float:
        return 20.0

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
            top = max(self.turning_attacks, key=lambda attack: (attack.decisive, abs(attack.swing)))
            findings.append(f"The turning point was move {top.turn}: {top.verdict()}")
        return findings
