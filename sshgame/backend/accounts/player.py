"""A player, with an account or as a guest."""

from dataclasses import dataclass

from sshgame.backend.accounts.preferences import Preferences, decode_preferences
from sshgame.backend.accounts.queries.players import PlayerRow

KEY_BENEFITS = "With an SSH key (run ssh-keygen) you keep a name, ratings and history."
NEW_FOR_SECONDS = 86_400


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

    @classmethod
    def of(cls, row: PlayerRow) -> "Player":
        preferences = decode_preferences(row.preferences)
        first_day = row.seen_at - row.created_at < NEW_FOR_SECONDS
        is_new = first_day and not (row.guest or preferences.name_chosen)
        return cls(row.id, row.name, bool(row.guest), preferences, bool(row.silenced), is_new)
