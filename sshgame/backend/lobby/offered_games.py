"""The games and clocks that this server offers, and reading a choice of them: `salvo five 3d`."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from itertools import pairwise

from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.time_control import DEFAULT_TIME_CONTROLS, TimeControl
from sshgame.config import Settings, SettingsError
from sshgame.games import GAMES, AnyGame, find_game, quoted

RATED_WORDS = ("rated", "unrated")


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


def split_words(typed: str) -> list[str]:
    """A clock is one word, even if it was typed as "5 + 3" or "3 days"."""
    text = re.sub(r"[,=\s]+", " ", typed.lower())
    return re.sub(r" ?(\+) ?|(?<=[0-9]) (days?|weeks?)\b", r"\1\2", text).split()


def is_clock(word: str) -> bool:
    return word == "none" or word[0].isdigit()


def take_rated(words: list[str], *, default: bool) -> tuple[list[str], bool]:
    """Return the other words, and whether these ask for a rated match."""
    said = [word == "rated" for word in words if word in RATED_WORDS]
    return [word for word in words if word not in RATED_WORDS], said[-1] if said else default


def _option_with(game: AnyGame, value: str, before: str) -> str | None:
    """Return the name of the option that has this value. If several have, it must come before."""
    names = [option.name for option in game.options if value in option.choices]
    if before in names:
        return before
    if len(names) > 1:
        ways = " or ".join(f"'{name} {value}'" for name in names)
        raise Refusal(RefusalCode.MALFORMED, f"Write {ways}: {quoted(value)} could be either.")
    return names[0] if names else None


def config_from_words(
    settings: Settings, words: list[str], clock: str | None = None
) -> MatchConfig:
    """Return what the words ask for, with defaults for the rest. Raises Refusal."""
    game = next((GAMES[word] for word in words if word in GAMES), offered_games(settings)[0])
    presets = {preset.name: preset for preset in game.presets}
    titles = {word for preset in game.presets for word in preset.title.lower().split()}
    known = {game.name, *titles, *(option.name for option in game.options)}
    options: dict[str, str] = {}
    for before, word in pairwise(["", *words]):
        if name := _option_with(game, word, before):
            options[name] = word
        elif word in presets:
            options = {**presets[word].options, **options}
        elif is_clock(word):
            clock = word
        elif word not in known:
            raise Refusal(
                RefusalCode.MALFORMED,
                f"{quoted(word)} is not a game, a clock or an option of {game.title}. Type games.",
            )
    return read_match_config(settings, game.name, options, clock)
