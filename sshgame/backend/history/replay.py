"""A finished match, whole. It comes from the store, or from an exported file."""

from dataclasses import dataclass, field

from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.players.summary import PlayerSummary
from sshgame.games import Outcome, View


@dataclass(frozen=True, slots=True)
class Replay:
    id: str
    config: MatchConfig
    rules_version: int
    players: tuple[PlayerSummary, ...]
    began_at: float
    rated: bool
    moves: tuple[tuple[int, str], ...]
    """Each seat and move in the notation, set-ups included."""
    outcome: Outcome
    seconds_played: float | None = field(default=None, compare=False)
    """By the wall clock. None for an exported match, whose file does not say."""

    def positions(self, seat: int) -> list[View]:
        """The position after set-up and after each turn, from one side, with nothing hidden."""
        game = self.config.game
        states = [game.start(self.config.options)]
        state = states[0]
        for mover, text in self.moves:
            state = game.apply(state, mover, game.parse(text))
            if game.turn(states[-1]) == 0:
                states[-1] = state
            elif game.turn(state) != game.turn(states[-1]):
                states.append(state)
        return [game.view(state, seat, reveal=True) for state in states]
