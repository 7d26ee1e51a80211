"""Groups of the registered games, for tests that do not suit all of `GAMES`."""

from sshgame.games import GAMES
from sshgame.games.shooting.rules import ShootingGame

SHOOTING_GAMES = [name for name, game in GAMES.items() if isinstance(game, ShootingGame)]
