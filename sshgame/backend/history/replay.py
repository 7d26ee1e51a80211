"""A finished match, whole. It comes from the store, or from an exported file."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.core.work.loop_turns import run_at_once
from sshgame.backend.history.positions import Checkpoints, Positions
from sshgame.backend.match.model.config import MatchConfig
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
    checkpoints: Checkpoints | None = field(default=None, compare=False, repr=False)
    room_code: str | None = field(default=None, compare=False)
    """Set if the match is private."""

    def command(self, turn: int = 0) -> str:
        """Return the SSH command that opens it at this turn, for anyone."""
        name = f"{self.id}-{self.room_code}" if self.room_code else self.id
        return f"replay {name} {turn}" if turn else f"replay {name}"

    def seat_of(self, player_id: int) -> int | None:
        """Return the seat that this player had, or None."""
        ids = [player.player_id for player in self.players]
        return ids.index(player_id) if player_id in ids else None

    def played_through(self) -> Checkpoints:
        """This plays the whole match unless `History.play_through` has, as a server must first."""
        checkpoints = self.checkpoints
        if checkpoints is None:
            checkpoints = Checkpoints(self.config, self.moves)
            run_at_once(checkpoints.play_through())
        return checkpoints

    def positions(self, seat: int) -> Sequence[View]:
        """Return the position after set-up and after each turn, from one side, with nothing hidden.

        It costs what `played_through` does.
        """
        return Positions(self.played_through(), seat)
