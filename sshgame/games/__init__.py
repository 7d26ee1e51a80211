"""The rules: pure and immutable, with no I/O, no clock and no global random source."""

from sshgame.games.base import (
    SEATS,
    AnyGame,
    Event,
    Game,
    Illegal,
    Malformed,
    Option,
    Options,
    Outcome,
    Phase,
    Reason,
    RulesError,
    View,
    quoted,
)
from sshgame.games.battleship.rules import Battleship
from sshgame.games.flagship.rules import Flagship
from sshgame.games.salvo.rules import Salvo
from sshgame.games.squares import Square

__all__ = [
    "GAMES",
    "SEATS",
    "AnyGame",
    "Event",
    "Game",
    "Illegal",
    "Malformed",
    "Option",
    "Options",
    "Outcome",
    "Phase",
    "Reason",
    "RulesError",
    "Square",
    "View",
    "find_game",
    "quoted",
]

GAMES: dict[str, AnyGame] = {game.name: game for game in (Battleship(), Salvo(), Flagship())}


def find_game(name: str) -> AnyGame:
    game = GAMES.get(name.strip().lower())
    if game is None:
        raise Malformed(f"There is no game {quoted(name)}. The games are {', '.join(GAMES)}.")
    return game
