"""A player, with an account or as a guest, and their own settings."""

from dataclasses import dataclass
from datetime import UTC, tzinfo
from typing import Annotated, Literal

import msgspec

from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.dates import read_zone
from sshgame.durations import DAY

MAX_THEME_LENGTH = 40
KEY_BENEFITS = "With an SSH key (run ssh-keygen) you keep a name, ratings and history."
NEW_FOR_SECONDS = DAY


class Preferences(msgspec.Struct, frozen=True, omit_defaults=True):
    """Stored as JSON. Change them with `msgspec.structs.replace`."""

    colours: Literal["auto", "truecolor", "256", "16", "none"] = "auto"
    glyphs: Literal["auto", "unicode", "ascii"] = "auto"
    theme: Annotated[str, msgspec.Meta(max_length=MAX_THEME_LENGTH)] = "dark"
    """The screens own the list of themes, and must expect a name that is not on it."""
    bell: bool = True
    title: bool = True
    """Whether the title of the window says what waits."""
    notifications: bool = True
    """Whether the terminal is asked to show notices on the desktop."""
    motion: bool = True
    allow_bots: bool = False
    """Whether quick match may pair this person with someone's program."""
    talk: bool = True
    """Whether to hear the lobby's chat, and be told of mentions in it."""
    name_chosen: bool = False
    invisible: bool = False
    """Whether to be left out of who is here, and of the lobby's news."""
    learnt: tuple[str, ...] = ()
    """The games whose guided first match need not be offered again."""
    time_zone: str = ""
    """Such as Europe/Berlin. It is empty until a client gives one, or the player does."""

    @property
    def zone(self) -> tzinfo:
        """UTC if there is none, or if this server does not know it."""
        try:
            return read_zone(self.time_zone or "UTC")
        except ValueError:
            return UTC

    def with_zone(self, typed: str) -> "Preferences":
        """Raises Refusal."""
        try:
            return msgspec.structs.replace(self, time_zone=str(read_zone(typed[:100])))
        except ValueError as error:
            raise Refusal(RefusalCode.MALFORMED, str(error)) from None


def encode_preferences(preferences: Preferences) -> str:
    """Return the JSON to store. Raises Refusal for a value that could not be read back."""
    text = msgspec.json.encode(preferences).decode()
    try:
        decode_preferences(text)
    except msgspec.ValidationError as error:
        raise Refusal(RefusalCode.MALFORMED, f"That is not a preference: {error}.") from None
    return text


def decode_preferences(text: str) -> Preferences:
    return msgspec.json.decode(text, type=Preferences)


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    guest: bool
    preferences: Preferences
    silenced: bool
    """The operator has taken chat away from them."""
    is_new: bool = False
    """An account in its first day, which is yet to choose a name or link to an older one."""

    @property
    def zone(self) -> tzinfo:
        """That of every time which they are shown."""
        return self.preferences.zone

    @classmethod
    def of(cls, row: PlayerRow) -> "Player":
        preferences = decode_preferences(row.preferences)
        first_day = row.seen_at - row.created_at < NEW_FOR_SECONDS
        is_new = first_day and not (row.guest or preferences.name_chosen)
        return cls(row.id, row.name, bool(row.guest), preferences, bool(row.silenced), is_new)
