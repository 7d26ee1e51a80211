"""The values, errors, endings and notation that every game shares."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol

SEATS = (0, 1)

Options = Mapping[str, str]
MAX_MOVE_LENGTH = 1000

_JOINER = re.compile(r" ?([-=]) ?")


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
    """Why a match ended. A game with an ending of its own declares a StrEnum in its folder."""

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
    """A seat, or None for a draw or no result."""
    reason: StrEnum
    """A `Reason`, or a member of the game's own enum. Its value is what is stored."""


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    choices: Mapping[str, str]
    """Each value with a few words on it. The first is the default."""
    added_later: bool = False
    """Its default is left out when stored, so that older matches and seeks compare as equal."""

    @property
    def default(self) -> str:
        return next(iter(self.choices))


@dataclass(frozen=True, slots=True)
class Preset:
    """A named choice of options. Menus offer these first, so that players' seeks meet."""

    name: str
    """One lower-case word, as typed in plain mode."""
    title: str
    options: Options
    """Those that differ from the defaults."""
    summary: str


class SetupPreset(NamedTuple):
    """A ready-made set-up that a game offers to every player."""

    name: str
    summary: str
    """Its idea, in a few words."""
    setup: str
    """In the notation, for seat 0."""


class Section(NamedTuple):
    heading: str
    paragraphs: tuple[str, ...]


Manual = tuple[Section, ...]
"""A game's rules in a player's words, for every front end."""


@dataclass(frozen=True, slots=True)
class Figure:
    """One number about a seat's play, for the end of a match."""

    key: str
    """Its key in the JSON protocol, so it never changes."""
    label: str
    value: int
    unit: str = ""

    @property
    def text(self) -> str:
        """The value with its unit, such as "42%"."""
        return f"{self.value}{self.unit}"


class Event(Protocol):
    """Something announced to both players and to spectators."""

    @property
    def seat(self) -> int: ...

    def as_json(self) -> Mapping[str, object]:
        """Return the event for the JSON protocol, as the game's `event_json`."""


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
    """Each seat's set-up in the notation, where this viewer may know it."""
    events: tuple[Event, ...]
    outcome: Outcome | None

    def extra_json(self) -> Mapping[str, object]:
        """Return the keys that this game adds to a JSON view, as the game's `view_json`."""
        return {}


@dataclass(frozen=True, slots=True)
class PlaceRandom:
    """Asks for a random set-up. `Game.resolve` turns it into a real one."""

    def __str__(self) -> str:
        return "place random"


@dataclass(frozen=True, slots=True)
class Ending:
    defeat: str = "lost"
    """What the loser did, to follow "you" or a name: "ran out of time"."""
    no_winner: str = "A draw."
    """The whole sentence for when nobody won."""

    def describe(self, winner: int | None, names: Sequence[str], seat: int | None) -> str:
        """Return the sentence for the player in `seat`, or for a spectator (None)."""
        if winner is None:
            return self.no_winner
        loser = 1 - winner
        winner_name = "You" if winner == seat else names[winner]
        loser_name = "you" if loser == seat else names[loser]
        return f"{winner_name} won: {loser_name} {self.defeat}."


Endings = Mapping[StrEnum, Ending]

COMMON_ENDINGS: Endings = {
    Reason.RESIGNED: Ending("resigned"),
    Reason.AGREED: Ending(no_winner="A draw, by agreement."),
    Reason.TIME: Ending("ran out of time", "A draw: both ran out of time."),
    Reason.ABANDONED: Ending("left the match", "No result: the match was abandoned."),
    Reason.ABORTED: Ending(no_winner="No result: the match was aborted."),
}
"""The players and the clock decide these, outside any game's rules."""


def split_move(text: str) -> tuple[str, list[str]]:
    """Return a move's verb and its other words, in lower case. Raises Malformed if too long."""
    if len(text) > MAX_MOVE_LENGTH:
        raise Malformed(f"A move is at most {MAX_MOVE_LENGTH} characters long.")
    spaced = " ".join(text.removeprefix("\ufeff").replace(",", " ").lower().split())
    verb, *parts = _JOINER.sub(r"\1", spaced).split(" ")
    return verb, parts
