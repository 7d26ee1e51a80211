"""The rules: pure and immutable, with no I/O, no clock and no global random source."""

from sshgame.games.base import (
    SEATS,
    Ending,
    Endings,
    Event,
    Figure,
    Illegal,
    Malformed,
    Manual,
    Option,
    Options,
    Outcome,
    Phase,
    PlaceRandom,
    Preset,
    Reason,
    RulesError,
    Section,
    View,
    quoted,
    split_move,
)
from sshgame.games.battleship.rules import Battleship
from sshgame.games.flagship.rules import Flagship
from sshgame.games.game import AnyGame, Game
from sshgame.games.lesson import COACH, PUPIL, Lesson, Step
from sshgame.games.lesson_run import LessonRun
from sshgame.games.registry import GAMES, PerGame, find_game, register_game
from sshgame.games.salvo.rules import Salvo
from sshgame.games.squares import Square, all_squares, parse_square

__all__ = [
    "COACH",
    "GAMES",
    "PUPIL",
    "SEATS",
    "AnyGame",
    "Battleship",
    "Ending",
    "Endings",
    "Event",
    "Figure",
    "Flagship",
    "Game",
    "Illegal",
    "Lesson",
    "LessonRun",
    "Malformed",
    "Manual",
    "Option",
    "Options",
    "Outcome",
    "PerGame",
    "Phase",
    "PlaceRandom",
    "Preset",
    "Reason",
    "RulesError",
    "Salvo",
    "Section",
    "Square",
    "Step",
    "View",
    "all_squares",
    "find_game",
    "parse_square",
    "quoted",
    "register_game",
    "split_move",
]
