"""What the review of any game holds, and its wording, for every front end."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import NamedTuple

MOST_KEY_MOMENTS = 5
MOST_DECISIONS = 3

_GRADES = ((95, "excellent"), (85, "good"), (70, "fair"), (0, "with room to improve"))


class KeyMoment(NamedTuple):
    turn: int
    """Where it stands in `Progress.by_seat`, for the seat reviewed."""
    sentence: str


@dataclass(frozen=True, slots=True)
class Decision:
    """A choice of the player's that could have been better, on what they could know."""

    turn: int
    """`View.turn` in the position from which the player chose."""
    played: str
    better: str
    """Both in the game's notation."""
    why: str
    """One sentence, which tells of nothing that was hidden from the player at the time."""


class Progress(NamedTuple):
    """How each side stood as the match went on, for a chart. More is better."""

    label: str
    by_seat: tuple[tuple[int, ...], ...]
    """For each seat, a value before the first turn and one after each."""


@dataclass(frozen=True, slots=True)
class Review(ABC):
    """Each game has a subclass, in a module that the server can import without numpy."""

    game: str
    seat: int
    """The player reviewed: "you" in every sentence."""
    skill: int | None
    """From 0 to 100, judged only by what the player could know. None if there is no grade."""
    luck: float
    """Above zero, chance favoured the player. The unit is the game's own."""
    decisions: tuple[Decision, ...] = field(default=(), kw_only=True)
    """The choices that cost most, at most MOST_DECISIONS, in the order played."""
    too_short: bool = field(default=False, kw_only=True)
    """The player moved, but too few times to earn a grade."""

    @property
    def has_findings(self) -> bool:
        """False if the player never moved."""
        return self.skill is not None or self.too_short

    def summary(self) -> tuple[str, ...]:
        """Return a few sentences: the player's skill, and then the findings."""
        if self.too_short:
            return ("The match was too short to earn a grade.", *self.findings())
        if self.skill is None:
            return ("The match ended before your first move, so there is nothing to review.",)
        grade = next(word for floor, word in _GRADES if self.skill >= floor)
        return (f"Skill: {self.skill} out of 100, {grade}.", *self.findings())

    def question(self, decision: Decision) -> str:
        """Return when the player did what. It gives nothing of the answer away."""
        return f"Turn {decision.turn}: you played {decision.played}."

    def answer(self, decision: Decision) -> str:
        """Return the better move, and the reason."""
        return f"Better was {decision.better}. {decision.why}"

    def judge(self, decision: Decision, move: object) -> str | None:
        """Return a verdict on any legal move in a decision's position, if the review can tell."""
        return None

    @abstractmethod
    def findings(self) -> list[str]:
        """Return sentences on luck and on what stood out. Only if `has_findings`."""

    @abstractmethod
    def key_moments(self) -> list[KeyMoment]:
        """Return the turns that mattered most, at most MOST_KEY_MOMENTS, in the order played."""

    @abstractmethod
    def details(self) -> list[str]:
        """Return a sentence for each turn that the review has something to say about."""

    @abstractmethod
    def progress(self) -> Progress:
        """Return how each side stood, turn by turn."""


Analysis = Generator[None, None, Review]
"""A review being made. It yields wherever its worker may break off to think about a move."""
