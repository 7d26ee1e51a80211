"""Reading a game, its options and a clock, written in any order: `salvo five 3d`."""

import re
from itertools import pairwise

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby.offered_games import offered_games, read_match_config
from sshgame.backend.match.model.config import MatchConfig
from sshgame.config import Settings
from sshgame.games import GAMES, AnyGame, quoted

RATED_WORDS = ("rated", "unrated")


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
