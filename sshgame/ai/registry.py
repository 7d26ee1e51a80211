"""Each game's computer player, named and not imported, so that the server never loads numpy."""

from dataclasses import dataclass
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Any

from sshgame.ai.computer import Computer
from sshgame.games import GAMES, AnyGame, PerGame


@dataclass(frozen=True, slots=True)
class ComputerReference:
    """All that a worker needs to make a game's computer. Workers register no games themselves."""

    game: AnyGame
    class_path: str

    def load(self) -> Computer[Any]:
        """Import and return the computer. Raises ImportError or AttributeError."""
        computer: Computer[Any] = resolve_name(self.class_path)(self.game)
        return computer


COMPUTERS = PerGame(
    "computer player",
    {
        "battleship": "sshgame.ai.shooting.player:BattleshipComputer",
        "salvo": "sshgame.ai.shooting.player:SalvoComputer",
        "flagship": "sshgame.ai.flagship.player:FlagshipComputer",
    },
)


def register_computer(game_name: str, class_path: str) -> None:
    """Name an outside game's `Computer` as "module:Class", installed or on PYTHONPATH.

    Raises ValueError if there is no such module, or the game is unknown or has a computer.
    """
    module, _, class_name = class_path.partition(":")
    if not class_name or find_spec(module) is None:
        raise ValueError(f"{class_path!r} does not name a class as 'module:Class'.")
    COMPUTERS.add(game_name, class_path)


def find_computer(game_name: str) -> ComputerReference:
    """Return where a game's computer is. Raises LookupError."""
    return ComputerReference(GAMES[game_name], COMPUTERS[game_name])
