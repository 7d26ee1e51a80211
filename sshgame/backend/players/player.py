"""A player, with an account or as a guest."""

from dataclasses import dataclass

from sshgame.backend.players.preferences import Preferences, decode_preferences
from sshgame.store.queries.players import PlayerRow

KEY_BENEFITS = "With an SSH key (run ssh-keygen) you keep a name, ratings and history."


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
        preferences = decode_preferences(row.preferences)
        return cls(row.id, row.name, bool(row.guest), preferences, bool(row.silenced))
