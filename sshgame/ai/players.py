"""Each game's computer player and reviewer."""

from collections.abc import Sequence
from random import Random

from sshgame.ai.review_types import Analysis, FlagshipReview, GunneryReview
from sshgame.games import GAMES, Options, View


def choose(view: View, level: str, random: Random, effort: float = 1.0) -> str:
    return str(GAMES[view.game].random_move(view, random))


def analyse(game: str, options: Options, moves: Sequence[tuple[int, str]], seat: int) -> Analysis:
    yield
    if game == "flagship":
        return FlagshipReview(game, seat, None, 0, ((0,), (0,)), ())
    return GunneryReview(game, seat, None, 0, 0, (), ((0,), (0,)), 14)
