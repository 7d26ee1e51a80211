"""What the pool and its workers say to each other: length-prefixed pickles on a private socket."""

import pickle
import struct
from dataclasses import dataclass

from sshgame.ai.registry import ComputerReference
from sshgame.games import Options, View

HEADER = struct.Struct("!I")


@dataclass(frozen=True, slots=True)
class MoveRequest:
    computer: ComputerReference
    view: View
    level: str
    seed: int
    effort: float = 1.0
    """The share of the full thinking budget that the pool can spare."""
    earlier_setups: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ReviewRequest:
    computer: ComputerReference
    options: Options
    moves: tuple[tuple[int, str], ...]
    seat: int


@dataclass(frozen=True, slots=True)
class PuzzleRequest:
    """It waits and takes its turns as a review does."""

    grade: int
    seed: int


@dataclass(frozen=True, slots=True)
class ReviewSlice:
    """Asks for a slice of time on one of the reviews that a worker has in hand."""

    number: int
    others: frozenset[int]
    """The rest that are still wanted."""
    begin: ReviewRequest | PuzzleRequest | None


@dataclass(frozen=True, slots=True)
class Unfinished:
    """A review has used its slice of time."""


@dataclass(frozen=True, slots=True)
class Failure:
    traceback: str


@dataclass(frozen=True, slots=True)
class Reply:
    result: object
    cpu_seconds: float


Request = MoveRequest | ReviewSlice


def frame(message: Request | Reply) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(body)) + body
