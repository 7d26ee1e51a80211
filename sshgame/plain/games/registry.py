"""Each game's description."""

import inspect
from collections.abc import Sequence

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.games import PerGame, View
from sshgame.plain.games.battleship import BattleshipDescription
from sshgame.plain.games.description import AnyDescription, Description
from sshgame.plain.games.flagship import FlagshipDescription
from sshgame.plain.games.salvo import SalvoDescription


def _checked(description: type[AnyDescription]) -> type[AnyDescription]:
    missing = [
        part for part in inspect.get_annotations(Description) if not hasattr(description, part)
    ]
    missing += sorted(description.__abstractmethods__)
    if missing:
        raise TypeError(f"{description.__name__} lacks {', '.join(missing)}.")
    return description


DESCRIPTIONS = PerGame(
    "description for plain mode",
    {
        "battleship": _checked(BattleshipDescription),
        "salvo": _checked(SalvoDescription),
        "flagship": _checked(FlagshipDescription),
    },
)


def register_description(game_name: str, description: type[AnyDescription]) -> None:
    """Give an outside game its words.

    Raises TypeError if the class lacks a part, and ValueError if the game is unknown or has one.
    """
    DESCRIPTIONS.add(game_name, _checked(description))


def describe(view: View, players: Sequence[PlayerSummary], you: int | None) -> AnyDescription:
    """Return the view in words, for the player in seat `you` or a spectator (None)."""
    return DESCRIPTIONS[view.game](view, [player.name for player in players], you)


def move_verbs() -> list[str]:
    """Return the words that begin a move in any game."""
    verbs = ["place"]
    for description in DESCRIPTIONS.values():
        verbs += [verb for verb in description.move_verbs if verb not in verbs]
    return verbs
