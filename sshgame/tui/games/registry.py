"""Each game's screens, by its name. docs/programming.md says how to add one."""

from sshgame.games import PerGame
from sshgame.tui.games import battleship, flagship, salvo
from sshgame.tui.games.base import GameScreens

SCREENS: PerGame[GameScreens] = PerGame(
    "screens",
    {"battleship": battleship.SCREENS, "salvo": salvo.SCREENS, "flagship": flagship.SCREENS},
)


def register_screens(name: str, screens: GameScreens) -> None:
    """Add the screens of a game from outside the package. Raises ValueError as `PerGame.add`."""
    SCREENS.add(name, screens)
