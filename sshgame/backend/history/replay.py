"""A finished match, whole. It comes from the store, or from an exported file."""

import math
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import overload

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.core.work.loop_turns import Steps, run_at_once
from sshgame.backend.match.model.config import MatchConfig
from sshgame.games import Outcome, View

MOST_CHECKPOINTS = 32
VIEWS_KEPT = 4
"""A screen asks for the same few positions at each repaint."""


class Checkpoints:
    """Any position of a match, without keeping them all. Empty until `play_through` has run.

    Each state holds every event before it, so keeping them all would take memory by the square of
    the match's length. A fixed number are kept, and the others are played from the nearest.
    """

    def __init__(self, config: MatchConfig, moves: Sequence[tuple[int, str]]) -> None:
        self.game = config.game
        self._moves = moves
        self._spacing = max(1, math.ceil(len(moves) / MOST_CHECKPOINTS))
        self._states = [config.game.start(config.options)]
        self._latest = 0, self._states[0]
        self.moves_before = array("I", [0])
        """For each position, how many moves lead to it."""

    def play_through(self) -> Steps[None]:
        game, state = self.game, self._states[0]
        for made, (seat, text) in enumerate(self._moves, 1):
            turn = game.turn(state)
            state = game.apply(state, seat, game.parse(text))
            if turn == 0:
                self.moves_before[0] = made
            elif game.turn(state) != turn:
                self.moves_before.append(made)
            if made % self._spacing == 0:
                self._states.append(state)
            yield

    def state_after(self, moves: int) -> object:
        """Return the game's state after that many moves, counting set-ups."""
        checkpoint = moves // self._spacing
        made, state = checkpoint * self._spacing, self._states[checkpoint]
        if made < self._latest[0] <= moves:
            made, state = self._latest
        for seat, text in self._moves[made:moves]:
            state = self.game.apply(state, seat, self.game.parse(text))
        self._latest = moves, state
        return state


class Positions(Sequence[View]):
    """The position after set-up and after each turn, from one side, with nothing hidden."""

    def __init__(self, checkpoints: Checkpoints, seat: int) -> None:
        self._checkpoints = checkpoints
        self._seat = seat
        self._views: dict[int, View] = {}

    def __len__(self) -> int:
        return len(self._checkpoints.moves_before)

    @overload
    def __getitem__(self, index: int) -> View: ...

    @overload
    def __getitem__(self, index: slice) -> list[View]: ...

    def __getitem__(self, index: int | slice) -> View | list[View]:
        if isinstance(index, slice):
            return [self[step] for step in range(len(self))[index]]
        checkpoints = self._checkpoints
        moves = checkpoints.moves_before[index]
        view = self._views.pop(moves, None)
        if view is None:
            view = checkpoints.game.view(checkpoints.state_after(moves), self._seat, reveal=True)
        self._views[moves] = view
        if len(self._views) > VIEWS_KEPT:
            del self._views[next(iter(self._views))]
        return view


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
