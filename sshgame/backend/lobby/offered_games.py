"""The games and time controls that the settings offer on this server."""

from collections.abc import Mapping
from difflib import get_close_matches

from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.time_control import DEFAULT_TIME_CONTROLS, TimeControl
from sshgame.config import Settings, SettingsError
from sshgame.games import GAMES, AnyGame, find_game


def offered_games(settings: Settings) -> list[AnyGame]:
    return [GAMES[name] for name in settings.games or GAMES]


def offered_time_controls(settings: Settings) -> list[TimeControl]:
    """Those to show in a menu. Unless the settings list some, any other is accepted too."""
    return [TimeControl.parse(clock) for clock in settings.clocks or DEFAULT_TIME_CONTROLS]


def read_match_config(
    settings: Settings, game: str, options: Mapping[str, object] | None, clock: str | None
) -> MatchConfig:
    """Return what was typed, with the defaults filled in. Raises Refusal if it is not offered."""
    with rules_errors_as_refusals():
        rules = find_game(game)
        filled = rules.fill_options(options or {})
    if rules not in offered_games(settings):
        raise Refusal(RefusalCode.FORBIDDEN, f"{rules.title} is not offered on this server.")
    control = TimeControl.parse(rules.default_clock if clock is None else clock)
    if settings.clocks and control not in (offered := offered_time_controls(settings)):
        if clock is not None:
            listed = ", ".join(map(str, offered))
            raise Refusal(RefusalCode.FORBIDDEN, f"The clocks on this server are {listed}.")
        control = offered[0]
    return MatchConfig(rules, filled, control)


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
