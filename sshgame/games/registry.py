"""The games that this process knows. docs/programming.md says how to add one."""

import inspect
import re
from collections.abc import Mapping
from typing import TypeVar

from sshgame.games.base import Malformed, quoted
from sshgame.games.battleship.rules import Battleship
from sshgame.games.flagship.rules import Flagship
from sshgame.games.game import AnyGame, Game
from sshgame.games.salvo.rules import Salvo

GAMES: dict[str, AnyGame] = {}
"""By name, in the order that menus show them."""


def register_game(game: AnyGame) -> None:
    """Add a game, before the server starts.

    Raises TypeError if it lacks a part, and ValueError if its name is unfit or taken.
    """
    missing = [part for part in inspect.get_annotations(Game) if not hasattr(game, part)]
    if type(game).figures is Game.figures:
        missing.append("figures")
    if missing:
        raise TypeError(f"{type(game).__name__} lacks {', '.join(missing)}.")
    if not re.fullmatch("[a-z]{1,20}", game.name):
        raise ValueError(f"A game's name is 1 to 20 lower-case letters, not {quoted(game.name)}.")
    if game.name in GAMES:
        raise ValueError(f"There is already a game named {game.name}.")
    GAMES[game.name] = game


def find_game(name: str) -> AnyGame:
    """Return the game of this name, as people type it. Raises Malformed."""
    game = GAMES.get(name.strip().lower())
    if game is None:
        raise Malformed(f"There is no game {quoted(name)}. The games are {', '.join(GAMES)}.")
    return game


register_game(Battleship())
register_game(Salvo())
register_game(Flagship())

_BUILT_IN = tuple(GAMES)

PartT = TypeVar("PartT")


class PerGame(dict[str, PartT]):
    """A higher layer's registry: its part of each game, by the game's name."""

    def __init__(self, what: str, built_in: Mapping[str, PartT]) -> None:
        """`what` names the part in errors. Raises LookupError if a built-in game is left out."""
        super().__init__(built_in)
        self._what = what
        for name in _BUILT_IN:
            if name not in self:
                self.__missing__(name)

    def __missing__(self, name: str) -> PartT:
        raise LookupError(f"The game {name} has no {self._what}.")

    def add(self, name: str, part: PartT) -> None:
        """Add an outside game's part. Raises ValueError if the game is unknown or has one."""
        if name not in GAMES:
            raise ValueError(f"Call register_game for {name} before adding its {self._what}.")
        if name in self:
            raise ValueError(f"The game {name} already has its {self._what}.")
        self[name] = part

    def check_complete(self) -> None:
        """Raise LookupError if any registered game lacks this part."""
        for name in GAMES:
            if name not in self:
                self.__missing__(name)
