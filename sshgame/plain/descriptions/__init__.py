"""Each game in words. A description is made from a view, so it cannot tell a secret."""

from collections.abc import Sequence
from typing import Any

from sshgame.backend import PlayerSummary
from sshgame.games import View
from sshgame.plain.descriptions.battleship import BattleshipDescription
from sshgame.plain.descriptions.description import Description
from sshgame.plain.descriptions.flagship import FlagshipDescription
from sshgame.plain.descriptions.salvo import SalvoDescription

AnyDescription = Description[Any]

DESCRIPTIONS: dict[str, type[AnyDescription]] = {
    "battleship": BattleshipDescription,
    "salvo": SalvoDescription,
    "flagship": FlagshipDescription,
}


def describe(view: View, players: Sequence[PlayerSummary], you: int | None) -> AnyDescription:
    return DESCRIPTIONS[view.game](view, [player.name for player in players], you)
