"""Checking the games and clocks that the settings offer."""

from difflib import get_close_matches

from sshgame.backend.clocks import TimeControl
from sshgame.backend.refusal import Refusal
from sshgame.config import Settings, SettingsError
from sshgame.games import GAMES


def check_games_and_clocks(settings: Settings) -> Settings:
    """Return the settings, or raise SettingsError."""
    for game in settings.games:
        if game not in GAMES:
            (closest,) = get_close_matches(game, GAMES, n=1, cutoff=0)
            raise SettingsError(f"games: {game[:40]!r} is not a game. Did you mean {closest}?")
    for clock in settings.clocks:
        try:
            TimeControl.parse(clock)
        except Refusal as refusal:
            raise SettingsError(f"clocks: {clock[:40]!r} is not a clock. {refusal}") from None
    return settings
