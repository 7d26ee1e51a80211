"""What each game must be able to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from sshgame.ai import Review
from sshgame.games import GAMES, SEATS, Square, View
from sshgame.games.squares import all_squares

ViewT = TypeVar("ViewT", bound=View)


class Shorthand(NamedTuple):
    """What bare squares mean: a move to make, or else lines to say."""

    move: str | None = None
    lines: Sequence[str] = ()
    warning: str | None = None
    """Why the player should be asked before the move is made."""


class Description(ABC, Generic[ViewT]):
    """One position in words. `you` is the player's seat, or None for a spectator."""

    size: ClassVar[int]
    """The squares along one side of the board."""
    move_verbs: ClassVar[tuple[str, ...]]
    """The first words of the game's moves, other than "place"."""
    tips: ClassVar[tuple[str, ...]]
    """A tip for setting up, and one for each of the first turns. `{example}` is a legal move."""
    simultaneous: ClassVar[bool] = False
    """Both seats move at once, so a move has no result until the other is in."""

    def __init__(self, view: ViewT, names: Sequence[str], you: int | None) -> None:
        self.view = view
        self.names = names
        self.you = you

    @property
    def sides(self) -> tuple[int, ...]:
        """The player's first."""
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

    def log_line(self, index: int) -> str:
        """Return an event, with its turn."""
        return f"Turn {GAMES[self.view.game].turn_of_event(index)}: {self.event(index)}"

    def your_move(self) -> str:
        return "Your move."

    def ship(self, typed: str, note: str) -> list[str]:
        """Return what is left open for an enemy ship, or with none typed for each of them.

        `note` holds the pencil marks. Raises Malformed or Illegal.
        """
        return self.fleet(self.sides[1])

    def pencil_marks(self, note: str) -> list[str]:
        """Return the guesses in a note that the game's `pencil` wrote."""
        return [f"{GAMES[self.view.game].title} has no pencil."]

    def pencilled(self, square: Square, note: str) -> list[str]:
        """Return what to say once a square is marked or rubbed out."""
        return self.pencil_marks(note)

    @abstractmethod
    def event(self, index: int) -> str:
        """Return the view's event with this index, in sentences."""

    @abstractmethod
    def board(self, sides: Sequence[int]) -> list[str]:
        """Return the boards of these sides. With none, what the player most needs."""

    @abstractmethod
    def line(self, title: str, squares: Sequence[Square]) -> list[str]:
        """Return a row or a column."""

    @abstractmethod
    def square(self, square: Square) -> list[str]:
        """Return what is known of one square."""

    @abstractmethod
    def fleet(self, seat: int) -> list[str]:
        """Return what is known of a seat's ships."""

    @abstractmethod
    def moves(self, start: Square | None) -> list[str]:
        """Return what can be played, or played from one square."""

    @abstractmethod
    def how_to_set_up(self) -> list[str]:
        """Return the answer to `help setup`."""

    @abstractmethod
    def how_to_move(self) -> str:
        """Return a sentence on how to type a move."""

    @abstractmethod
    def example(self) -> str:
        """Return a sensible move for the player, in the notation."""

    @abstractmethod
    def shorthand(self, squares: Sequence[Square], aim: list[Square]) -> Shorthand:
        """Return what bare squares mean. `aim` lasts until the next move. May raise Illegal."""

    @abstractmethod
    def rearranged(self, words: Sequence[str], random: Random) -> tuple[str, list[str]]:
        """Return the set-up after `put ...`, in the notation, and what changed.

        Raises Malformed or Illegal.
        """

    @abstractmethod
    def heat(self, review: Review) -> str | None:
        """Return what the game's review says of this position, or None if it says nothing."""


AnyDescription = Description[Any]
