"""The one interface that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import product
from random import Random
from typing import Any, Generic, TypeVar

from sshgame.games.base import (
    COMMON_ENDINGS,
    Endings,
    Figure,
    Illegal,
    Malformed,
    Manual,
    Option,
    Options,
    Outcome,
    Phase,
    PlaceRandom,
    Preset,
    SetupPreset,
    View,
    quoted,
)
from sshgame.games.json_types import NoExtraKeys
from sshgame.games.lesson import Lesson
from sshgame.games.squares import Square

StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT", bound=View)


class Game(ABC, Generic[StateT, MoveT, ViewT]):
    """A state holds both players' secrets. They leave it only through `view`.

    `register_game` refuses a game that leaves out one of the attributes declared here.
    """

    name: str
    """One lower-case word. It is typed in commands and stored with every match."""
    title: str
    summary: str
    options: tuple[Option, ...]
    presets: tuple[Preset, ...] = ()
    default_clock: str
    setup_seconds: int
    setup_presets: tuple[SetupPreset, ...] = ()
    manual: Manual
    lesson: Lesson
    endings: Endings
    """The words for each reason that `outcome` can give."""
    event_json: type
    """The TypedDict that its events' `as_json` returns."""
    view_json: type = NoExtraKeys
    """The TypedDict that its views' `extra_json` returns."""
    knowledge_json: type = NoExtraKeys
    """The TypedDict that `knowledge` returns."""
    rules_version = 1

    def fill_options(self, given: Mapping[str, object]) -> Options:
        """Return every option's value, from options as people type them. Raises Malformed."""
        known = {option.name: option for option in self.options}
        filled = {option.name: option.default for option in self.options}
        for name, value in given.items():
            option = known.get(name.strip().lower())
            if option is None:
                raise Malformed(
                    f"{self.title} has no option {quoted(name)}. It has {', '.join(known)}."
                )
            choice = value.strip().lower() if isinstance(value, str) else None
            if choice is None or choice not in option.choices:
                raise Malformed(f"The option {option.name} is one of {', '.join(option.choices)}.")
            filled[option.name] = choice
        return filled

    def preset_of(self, options: Options) -> Preset | None:
        """Return the preset that gives exactly these options, if there is one."""
        return next((p for p in self.presets if self.fill_options(p.options) == options), None)

    def variants(self) -> list[Options]:
        """Every combination of options, the default first."""
        names = [option.name for option in self.options]
        choices = product(*(option.choices for option in self.options))
        return [dict(zip(names, values, strict=True)) for values in choices]

    def format(self, move: MoveT | PlaceRandom) -> str:
        """Return the move in the notation that `parse` reads."""
        return str(move)

    def resolve(
        self, options: Options, seat: int, move: MoveT | PlaceRandom, random: Random
    ) -> MoveT:
        """Return the move with chance settled, so that what is logged is its result."""
        return self.deal_setup(options, seat, random) if isinstance(move, PlaceRandom) else move

    def setup_for_seat(self, setup: MoveT, seat: int) -> MoveT:
        """Return a set-up of either seat as this seat would place it."""
        return setup

    def check_turn(self, state: StateT, seat: int, *, placing: bool) -> None:
        """Raise Illegal unless the seat may now set up (`placing`) or move."""
        phase = self.phase(state)
        if phase is Phase.OVER:
            raise Illegal("The match is over.")
        waited_for = seat in self.to_move(state)
        if placing and not (phase is Phase.SETUP and waited_for):
            raise Illegal("Your fleet is already placed.")
        if not placing and phase is Phase.SETUP:
            raise Illegal(
                "Place your fleet first." if waited_for else "Your opponent is still setting up."
            )
        if not waited_for:
            raise Illegal("It is not your turn.")

    def phase(self, state: StateT) -> Phase:
        """Return the phase by the rules alone, which know nothing of clocks or resigning."""
        if self.outcome(state):
            return Phase.OVER
        return Phase.PLAY if self.turn(state) else Phase.SETUP

    def find_reason(self, stored: str) -> StrEnum:
        """Return the reason with this stored value. Raises ValueError if the game has none."""
        for reason in (*self.endings, *COMMON_ENDINGS):
            if reason == stored:
                return reason
        raise ValueError(f"{self.title} has no ending {quoted(stored)}.")

    def describe_outcome(self, outcome: Outcome, names: Sequence[str], seat: int | None) -> str:
        """Return a sentence such as "You won: Ada resigned.", for `seat` or a spectator (None)."""
        ending = self.endings.get(outcome.reason) or COMMON_ENDINGS[outcome.reason]
        return ending.describe(outcome.winner, names, seat)

    @abstractmethod
    def start(self, options: Options) -> StateT:
        """Return the state before either seat has set up. Raises Malformed for a bad option."""

    @abstractmethod
    def turn(self, state: StateT) -> int:
        """0 during set-up, then the number of the move or round that comes next."""

    def turn_of_event(self, index: int) -> int:
        """Return the turn in which a view's event happened. Every list of moves is numbered so."""
        return index + 1

    @abstractmethod
    def to_move(self, state: StateT) -> tuple[int, ...]:
        """The seats that the game waits for: both, where they act at the same time."""

    @abstractmethod
    def apply(self, state: StateT, seat: int, move: MoveT) -> StateT:
        """Return the next state, or raise Illegal."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None:
        """Return how the rules ended the match, or None while it goes on."""

    @abstractmethod
    def view(self, state: StateT, seat: int | None, *, reveal: bool = False) -> ViewT:
        """Return what a seat, or a spectator (None), may know.

        `reveal` shows both set-ups, for a match that ended outside the rules or a replay.
        """

    # Not abstract, so that a subclass written before it existed can still be made.
    def figures(self, view: ViewT, seat: int) -> tuple[Figure, ...]:
        """Return a seat's figures so far: the same keys, in the same order, for any view."""
        return ()

    def legal_moves(self, view: ViewT) -> list[str]:
        """Return what the view's seat may send now. The set-ups are too many to list."""
        if view.seat not in view.to_move:
            return []
        return ["place random"] if view.phase is Phase.SETUP else self.list_moves(view)

    def list_moves(self, view: ViewT) -> list[str]:
        """Each legal move in the notation, for a seat that is to move. A game need list none."""
        return []

    def knowledge(self, view: ViewT, note: str) -> Mapping[str, object]:
        """Return what the announcements leave open for the enemy's ships, with the pencil marks
        in `note`, for the JSON protocol. Raises Illegal if the game has no such tool."""
        raise Illegal(f"{self.title} keeps no account of the enemy's ships.")

    def pencil(self, view: ViewT, note: str, square: Square, guess: str) -> str:
        """Return the seat's note of its guesses, with one more as it was typed. An empty guess
        rubs one out. The square may be off the board. Raises Malformed or Illegal."""
        raise Illegal(f"{self.title} has no pencil.")

    def earlier_view(self, view: ViewT, turns: int) -> ViewT:
        """Return the position after that many of the view's turns, knowing no more than the view.

        Raises Illegal if the game has no need of it.
        """
        raise Illegal(
            f"In {self.title}, stepping back is for a replay. The board shows every move."
        )

    @abstractmethod
    def parse(self, text: str) -> MoveT | PlaceRandom:
        """Return the move that the text names, or raise Malformed."""

    @abstractmethod
    def random_setup(self, options: Options, seat: int, random: Random) -> MoveT:
        """A set-up drawn uniformly from all the legal ones."""

    def deal_setup(self, options: Options, seat: int, random: Random) -> MoveT:
        """A random set-up that is fit to offer to a player."""
        return self.random_setup(options, seat, random)

    @abstractmethod
    def random_move(self, view: ViewT, random: Random) -> MoveT:
        """Any legal move, set-up included, for the seat whose view this is."""


AnyGame = Game[Any, Any, Any]
