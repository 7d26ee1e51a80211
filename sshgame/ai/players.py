"""Any game's computer, run in this process, for tests and benchmarks. A server uses `Pool`."""

from collections.abc import Sequence
from random import Random

from sshgame.ai.registry import find_computer
from sshgame.ai.review import Analysis
from sshgame.games import Options, View


def choose(
    view: View, level: str, random: Random, effort: float = 1.0, earlier_setups: Sequence[str] = ()
) -> str:
    """Return the computer's move in the notation."""
    computer = find_computer(view.game).load()
    computer.earlier_setups = earlier_setups
    return computer.game.format(computer.choose(view, level, random, effort))


def analyse(game: str, options: Options, moves: Sequence[tuple[int, str]], seat: int) -> Analysis:
    """Return a generator whose result is the seat's review."""
    return find_computer(game).load().analyse(options, moves, seat)
