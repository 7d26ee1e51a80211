"""Each game's screens, by its name. docs/new-game.md says how to add one."""

from sshgame.games import GAMES
from sshgame.tui.games import battleship, flagship, salvo
from sshgame.tui.games.base import GameScreens

SCREENS: dict[str, GameScreens] = {
    "battleship": battleship.SCREENS,
    "salvo": salvo.SCREENS,
    "flagship": flagship.SCREENS,
}


def register_screens(name: str, screens: GameScreens) -> None:
    """Add the screens of a game from outside the package. Raises ValueError for an unknown game."""
    if name not in GAMES:
        raise ValueError(f"Register the rules of {name} before its screens.")
    SCREENS[name] = screens


def check_every_game_has_screens() -> None:
    """Raises LookupError, so that a missing part stops the server's start and not a match."""
    if missing := [name for name in GAMES if name not in SCREENS]:
        raise LookupError(f"No screens are registered for {', '.join(missing)}.")
