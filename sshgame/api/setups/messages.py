"""What the server sends about saved set-ups."""

from msgspec import Struct

from sshgame.api.messages import Message, Setup
from sshgame.backend.setups.setups import SetupKind


class ListedSetup(Struct, frozen=True):
    name: str
    kind: SetupKind
    move: Setup
    fault: str | None


class SetupsMessage(Message, frozen=True):
    setups: list[ListedSetup]


class SavedMessage(Message, frozen=True):
    name: str


class ForgottenMessage(Message, frozen=True):
    pass
