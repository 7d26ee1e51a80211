"""Groups of the registered games, for tests that do not suit all of `GAMES`."""

from itertools import combinations_with_replacement

from sshgame.games import GAMES
from sshgame.games.shooting.rules import ShootingGame

SHOOTING_GAMES = [name for name, game in GAMES.items() if isinstance(game, ShootingGame)]
SEA_FLEET = "place A1-D1 F1-H1 A3-C3 E3-F3 H3-I3 A5-B5 A7 C7 E7 G7"
"""Ten ships that do not touch."""


def pairwise_variants(game):
    """The presets, and enough other variants that any two values of options meet in one."""

    def pairs(options):
        return set(combinations_with_replacement(options.items(), 2))

    chosen = [game.fill_options(preset.options) for preset in game.presets]
    while True:
        met = set().union(*map(pairs, chosen))
        best = max(game.variants(), key=lambda options: len(pairs(options) - met))
        if pairs(best) <= met:
            return chosen
        chosen.append(best)
