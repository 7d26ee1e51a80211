"""The one interface that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from random import Random
from typing import Any, Generic, Protocol, TypeVar

SEATS = (0, 1)

Options = Mapping[str, str]


class RulesError(Exception):
    """Its text is a sentence for the player."""


class Malformed(RulesError):
    """Text that is not the game's notation, whatever the position."""


class Illegal(RulesError):
    """A well-formed move that the rules refuse in this position."""


def quoted(text: str) -> str:
    """Show what someone typed inside a message, short and with no control characters."""
    return ascii(text if len(text) <= 24 else text[:24] + "...")


class Phase(StrEnum):
    SETUP = "setup"
    PLAY = "play"
    OVER = "over"


class Reason(StrEnum):
    FLEET_SUNK = "fleet_sunk"
    FLAGSHIP_TAKEN = "flagship_taken"
    NO_MOVE = "no_move"
    NO_ATTACKS = "no_attacks"
    RESIGNED = "resigned"
    AGREED = "agreed"
    TIME = "time"
    ABANDONED = "abandoned"
    ABORTED = "aborted"


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    reason: Reason


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    choices: Mapping[str, str]
    """Each value with a few words on it. The first is the default."""

    @property
    def default(self) -> str:
        return next(iter(self.choices))


class Event(Protocol):
    """Something announced to both players and to spectators."""

    @property
    def seat(self) -> int: ...

    def as_json(self) -> dict[str, object]: ...


@dataclass(frozen=True, slots=True)
class View:
    """All that one seat, or a spectator (seat None), may know."""

    game: str
    options: Options
    seat: int | None
    phase: Phase
    turn: int
    to_move: tuple[int, ...]
    setups: tuple[str | None, ...]
    events: tuple[Event, ...]
    outcome: Outcome | None

    def extra_json(self) -> dict[str, object]:
        """The keys that this game adds to a view in the JSON protocol."""
        return {}


@dataclass(frozen=True, slots=True)
class PlaceRandom:
    def __str__(self) -> str:
        return "place random"


StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT", bound=View)


class Game(ABC, Generic[StateT, MoveT, ViewT]):
    """A state holds both players' secrets. They leave it only through `view`."""

    name: str
    title: str
    summary: str
    options: tuple[Option, ...]
    default_clock: str
    setup_seconds: int
    rules_version = 1

    def fill_options(self, given: Mapping[str, object]) -> Options:
        """Check options as people type them, and fill in the defaults."""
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

    def variants(self) -> list[Options]:
        """Every combination of options, the default first."""
        names = [option.name for option in self.options]
        choices = product(*(option.choices for option in self.options))
        return [dict(zip(names, values, strict=True)) for values in choices]

    def format(self, move: MoveT | PlaceRandom) -> str:
        return str(move)

    def resolve(
        self, options: Options, seat: int, move: MoveT | PlaceRandom, random: Random
    ) -> MoveT:
        """Settle chance, so that what is applied and logged is its result."""
        return self.random_setup(options, seat, random) if isinstance(move, PlaceRandom) else move

    def check_turn(self, state: StateT, seat: int, *, placing: bool) -> None:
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
        if self.outcome(state):
            return Phase.OVER
        return Phase.PLAY if self.turn(state) else Phase.SETUP

    @abstractmethod
    def start(self, options: Options) -> StateT: ...

    @abstractmethod
    def turn(self, state: StateT) -> int:
        """0 during set-up, then the number of the move or round that comes next."""

    @abstractmethod
    def to_move(self, state: StateT) -> tuple[int, ...]:
        """The seats that the game waits for: both, where they act at the same time."""

    @abstractmethod
    def apply(self, state: StateT, seat: int, move: MoveT) -> StateT:
        """Return the next state, or raise Illegal."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None: ...

    @abstractmethod
    def view(self, state: StateT, seat: int | None, *, reveal: bool = False) -> ViewT:
        """`reveal` shows both set-ups, for a match that ended outside the rules or a replay."""

    @abstractmethod
    def parse(self, text: str) -> MoveT | PlaceRandom:
        """Read the notation, or raise Malformed."""

    @abstractmethod
    def random_setup(self, options: Options, seat: int, random: Random) -> MoveT:
        """A set-up drawn uniformly from all the legal ones."""

    @abstractmethod
    def random_move(self, view: ViewT, random: Random) -> MoveT:
        """Any legal move, set-up included, for the seat whose view this is."""


AnyGame = Game[Any, Any, Any]
