"""What two players must agree on: the game, its options and the clock."""

from dataclasses import dataclass
from functools import lru_cache

from sshgame.backend.match.model.time_control import TimeControl
from sshgame.games import GAMES, AnyGame, Options


@dataclass(frozen=True, slots=True)
class MatchConfig:
    """Made by `Backend.match_config`, which checks them."""

    game: AnyGame
    options: Options
    clock: TimeControl

    @property
    def variant(self) -> str:
        """The game, with any options that are not its defaults: "Salvo (fleet five)"."""
        unusual = [
            f"{option.name} {self.options[option.name]}"
            for option in self.game.options
            if self.options[option.name] != option.default
        ]
        if len(unusual) > 1 and (preset := self.game.preset_of(self.options)):
            unusual = [preset.title]
        return self.game.title + (f" ({', '.join(unusual)})" if unusual else "")

    @property
    def words(self) -> str:
        """The game and its options as they are typed: "salvo five ships touching no"."""
        words = [self.game.name]
        for option in self.game.options:
            value = self.options[option.name]
            if not option.added_later:
                words.append(value)
            elif value != option.default:
                words += [option.name, value]
        return " ".join(words)

    def __str__(self) -> str:
        return f"{self.variant}, {self.clock.label}"

    def stored(self) -> tuple[str, str, str]:
        """Return the game, options and clock as the store keeps them."""
        implied = {(each.name, each.default) for each in self.game.options if each.added_later}
        written = sorted(self.options.items() - implied)
        options = " ".join(f"{name}={value}" for name, value in written)
        return self.game.name, options, str(self.clock)


@lru_cache(maxsize=256)
def stored_config(game: str, options: str, clock: str) -> MatchConfig:
    given = dict(pair.split("=") for pair in options.split())
    return MatchConfig(GAMES[game], GAMES[game].fill_options(given), TimeControl.parse(clock))
