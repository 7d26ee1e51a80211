"""Reading a game, its options and a clock, written in any order: `salvo five 3d`."""

import re

from sshgame.backend import BackendServices, MatchConfig, Refusal, RefusalCode
from sshgame.games import GAMES, quoted


def split_words(typed: str) -> list[str]:
    return re.sub(r" ?\+ ?", "+", re.sub("[,= ]+", " ", typed.lower())).split()


def is_clock(word: str) -> bool:
    return word == "none" or word[0].isdigit()


def read_match_config(
    backend: BackendServices, words: list[str], clock: str | None = None
) -> MatchConfig:
    """Return what the words ask for, with defaults for the rest. Raises Refusal."""
    game = next((GAMES[word] for word in words if word in GAMES), backend.games[0])
    option_of = {choice: option.name for option in game.options for choice in option.choices}
    options = {}
    for word in words:
        if word in option_of:
            options[option_of[word]] = word
        elif is_clock(word):
            clock = word
        elif word != game.name and word not in option_of.values():
            raise Refusal(
                RefusalCode.MALFORMED,
                f"{quoted(word)} is not a game, a clock or an option of {game.title}. Type games.",
            )
    return backend.match_config(game.name, options, clock)
