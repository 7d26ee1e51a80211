"""Who is at the other end of a connection."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

import msgspec

from sshgame.backend.connect_command import ConnectCommand
from sshgame.store.queries.players import PlayerRow

MAX_THEME_LENGTH = 40


class FrontEnd(StrEnum):
    SCREEN = "screen"
    PLAIN = "plain"
    API = "api"
    COMMAND = "command"
    """Prints something and exits."""


@dataclass(frozen=True, slots=True)
class PublicKey:
    fingerprint: str
    """As ssh-keygen -l prints it: SHA256:..."""
    algorithm: str


@dataclass(frozen=True, slots=True)
class Visitor:
    front: FrontEnd
    address: str
    key: PublicKey | None = None
    """Only ever a key that the client has proven to hold. None makes a guest."""
    user_name: str = "play"
    resume_code: str | None = None
    """Enter as the guest who was given this code."""
    only_to_resume: bool = False
    """The server is full: refuse them unless a live match waits for them."""
    connect_command: ConnectCommand | None = None
    """How this client can get here again, where that is known."""


class Preferences(msgspec.Struct, frozen=True, omit_defaults=True):
    """Stored as JSON. Change them with `msgspec.structs.replace`."""

    colours: Literal["auto", "truecolor", "256", "16", "none"] = "auto"
    glyphs: Literal["auto", "unicode", "ascii"] = "auto"
    theme: Annotated[str, msgspec.Meta(max_length=MAX_THEME_LENGTH)] = "dark"
    """The screens own the list of themes, and must expect a name that is not on it."""
    bell: bool = True
    motion: bool = True
    allow_bots: bool = False
    """Whether quick match may pair this person with someone's program."""
    learnt: tuple[str, ...] = ()
    """The games whose guided first match need not be offered again."""


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    guest: bool
    preferences: Preferences
    silenced: bool
    """The operator has taken chat away from them."""

    @classmethod
    def of(cls, row: PlayerRow) -> "Player":
        preferences = msgspec.json.decode(row.preferences, type=Preferences)
        return cls(row.id, row.name, bool(row.guest), preferences, bool(row.silenced))
