"""Each game's computer player and reviewer."""

from collections.abc import Sequence
from random import Random

from sshgame.ai.gunnery import player as gunnery_player
from sshgame.ai.gunnery import review as gunnery_review
from sshgame.ai.review_types import Analysis, FlagshipReview
from sshgame.games import GAMES, Options, View
from sshgame.games.gunnery import GunneryView


def choose(view: View, level: str, random: Random, effort: float = 1.0) -> str:
    if isinstance(view, GunneryView):
        return str(gunnery_player.choose(view, level, random, effort))
    return str(GAMES[view.game].random_move(view, random))


def analyse(game: str, options: Options, moves: Sequence[tuple[int, str]], seat: int) -> Analysis:
    rules = GAMES[game]
    state = rules.start(options)
    for mover, text in moves:
        state = rules.apply(state, mover, rules.parse(text))
    match = rules.view(state, seat, reveal=True)
    if isinstance(match, GunneryView):
        return (yield from gunnery_review.analyse(match, seat))
    return FlagshipReview(game, seat, None, 0, ((0,), (0,)), ())
