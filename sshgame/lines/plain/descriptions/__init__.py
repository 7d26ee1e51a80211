"""Each game in words. A description is made from a view, so it cannot tell a secret."""

from collections.abc import Sequence
from typing import Any

from sshgame.games import View
from sshgame.lines.plain.descriptions.battleship import BattleshipDescription
from sshgame.lines.plain.descriptions.description import Description
from sshgame.lines.plain.descriptions.flagship import FlagshipDescription
from sshgame.lines.plain.descriptions.salvo import SalvoDescription
from sshgame.play import Contender

AnyDescription = Description[Any]

DESCRIPTIONS: dict[str, type[AnyDescription]] = {
    "battleship": BattleshipDescription,
    "salvo": SalvoDescription,
    "flagship": FlagshipDescription,
}


def describe(view: View, players: Sequence[Contender], you: int | None) -> AnyDescription:
    return DESCRIPTIONS[view.game](view, [player.name for player in players], you)
