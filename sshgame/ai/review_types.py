"""What a review holds, and its wording, for the screens and for plain text alike.

A `Review` is a `GunneryReview` (Battleship and Salvo) or a `FlagshipReview`. A match that ended
before the player's first move has no turns, `skill` None, and a one-sentence summary.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator
from dataclasses import dataclass

from sshgame.games import Square
from sshgame.games.flagship.board import RANKS
from sshgame.games.shooting.fleets import SIZE

_GRADES = ((95, "excellent"), (85, "good"), (70, "fair"), (0, "with room to improve"))


@dataclass(frozen=True, slots=True)
class Review(ABC):
    game: str
    seat: int
    """The player reviewed: "you" in every sentence."""
    skill: int | None
    """From 0 to 100, judged only by what the player could know at the time."""
    luck: float
    """Above zero, chance favoured the player. In hits, or for Flagship in points of force."""

    def summary(self) -> tuple[str, ...]:
        """A few plain sentences: how well the player did, how lucky they were, what stood out."""
        if self.skill is None:
            return ("The match ended before your first move, so there is nothing to review.",)
        grade = next(word for floor, word in _GRADES if self.skill >= floor)
        return (f"Skill: {self.skill} out of 100, {grade}.", *self._findings())

    @abstractmethod
    def _findings(self) -> list[str]: ...


@dataclass(frozen=True, slots=True)
class ShootingTurn:
    """One of the player's shots, or salvos, against what they knew just before it."""

    number: int
    """The player's own turns count from 1."""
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

    def describe(self) -> str:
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
        return f"Turn {self.number}: {fired}. {'Nothing was likelier.' if was_best else better}"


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

    def _findings(self) -> list[str]:
        findings = [
            f"Luck: you scored {_against_odds(self.luck)}.",
            f"Your opponent scored {_against_odds(self.opponent_luck)}.",
        ]
        worst = max(self.turns, key=lambda turn: turn.best_expected - turn.expected)
        if worst.best_expected - worst.expected >= 0.1:
            findings.append(f"Your costliest choice was t{worst.describe()[1:]}")
        return findings


def _against_odds(luck: float) -> str:
    if abs(luck) < 0.5:
        return "about as many hits as the odds promised"
    return f"{abs(luck):.1f} hits {'more' if luck > 0 else 'fewer'} than the odds promised"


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
        own, other = ("your", "their") if self.by_player else ("their", "your")
        if self.decisive:
            effect = f"which {'won' if self.swing > 0 else 'lost'} you the match"
        else:
            effect = f"a {'gain' if self.swing > 0 else 'loss'} of {abs(self.swing)} for you"
        return (
            f"Move {self.turn}: {own} {RANKS[self.attacker].name} attacked "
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

    def _findings(self) -> list[str]:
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
            findings.append(f"The turning point was m{top.describe()[1:]}")
        return findings


Analysis = Generator[None, None, Review]
"""A review being made. It yields wherever its worker may break off to think about a move."""
