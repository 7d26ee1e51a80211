"""Each game's computer player and reviewer."""

from collections.abc import Sequence
from random import Random

from sshgame.ai.flagship import player as flagship_player
from sshgame.ai.flagship import review as flagship_review
from sshgame.ai.review import Analysis
from sshgame.ai.shooting import player as gunnery_player
from sshgame.ai.shooting import review as gunnery_review
from sshgame.games import GAMES, Options, View
from sshgame.games.flagship.rules import FlagshipView
from sshgame.games.shooting.rules import ShootingView


def choose(view: View, level: str, random: Random, effort: float = 1.0) -> str:
    """`effort` scales counts of work, not a clock, so the same seed gives the same move."""
    if isinstance(view, FlagshipView):
        return str(flagship_player.choose(view, level, random, effort))
    assert isinstance(view, ShootingView)
    return str(gunnery_player.choose(view, level, random, effort))


def analyse(game: str, options: Options, moves: Sequence[tuple[int, str]], seat: int) -> Analysis:
    rules = GAMES[game]
    states = [rules.start(options)]
    for mover, text in moves:
        yield
        states.append(rules.apply(states[-1], mover, rules.parse(text)))
    match = rules.view(states[-1], seat, reveal=True)
    if isinstance(match, FlagshipView):
        views = (rules.view(state, seat) for state in states if rules.turn(state))
        return (yield from flagship_review.analyse(match, views, seat))
    return (yield from gunnery_review.analyse(match, seat))
