"""What each game must be able to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar, Generic, TypeVar

from sshgame.games import SEATS, Square, View
from sshgame.games.squares import all_squares

ViewT = TypeVar("ViewT", bound=View)


def sentence(text: str) -> str:
    """Only our own words gain a capital: a name stays as its owner wrote it."""
    return text[0].upper() + text[1:] if text.startswith(("you ", "your ", "their ")) else text


class Description(ABC, Generic[ViewT]):
    """One position in words. `you` is the reader's seat, or None for an onlooker."""

    size: ClassVar[int]
    lesson: ClassVar[tuple[str, ...]]
    """A tip for setting up, and one for each of the first turns. `{example}` is a legal move."""
    fired_at_once: ClassVar[bool] = False

    def __init__(self, view: ViewT, names: Sequence[str], you: int | None) -> None:
        self.view = view
        self.names = names
        self.you = you

    @property
    def sides(self) -> tuple[int, ...]:
        """The reader's first."""
        return SEATS if self.you is None else (self.you, 1 - self.you)

    def does(self, seat: int, verb: str) -> str:
        return f"You {verb}" if seat == self.you else f"{self.names[seat]} {verb}s"

    def whose(self, seat: int) -> str:
        if self.you is None:
            return f"{self.names[seat]}'s"
        return "your" if seat == self.you else "their"

    def row(self, row: int) -> list[Square]:
        return [square for square in all_squares(self.size) if square.row == row]

    def events_from(self, first: int) -> list[str]:
        return [self.event(index) for index in range(max(first, 0), len(self.view.events))]

    def your_move(self) -> str:
        return "Your move."

    @abstractmethod
    def event(self, index: int) -> str: ...

    @abstractmethod
    def board(self, sides: Sequence[int]) -> list[str]:
        """Of the sides asked for. With none, what the reader most needs."""

    @abstractmethod
    def line(self, title: str, squares: Sequence[Square]) -> list[str]:
        """A row or a column."""

    @abstractmethod
    def square(self, square: Square) -> list[str]: ...

    @abstractmethod
    def fleet(self, seat: int) -> list[str]: ...

    @abstractmethod
    def moves(self, start: Square | None) -> list[str]: ...

    @abstractmethod
    def how_to_set_up(self) -> list[str]: ...

    @abstractmethod
    def how_to_move(self) -> str: ...

    @abstractmethod
    def example(self) -> str:
        """A sensible move for the reader, in the notation."""

    @abstractmethod
    def shorthand(self, squares: Sequence[Square], aim: list[Square]) -> str | list[str]:
        """The move that bare squares mean, or lines to say. `aim` lasts until the next move."""

    @abstractmethod
    def rearranged(self, words: Sequence[str], random: Random) -> tuple[str, list[str]]:
        """The reader's set-up after `put ...`, in the notation, and what that changed."""
