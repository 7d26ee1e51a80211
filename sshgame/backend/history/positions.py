"""Any position of a finished match, without keeping them all.

Each state holds every event before it, so keeping them all would take memory by the square of the
match's length. A fixed number are kept, and the others are played from the nearest when asked for.
"""

import math
from array import array
from collections.abc import Sequence
from typing import overload

from sshgame.backend.core.work.loop_turns import Steps
from sshgame.backend.match.model.config import MatchConfig
from sshgame.games import View

MOST_CHECKPOINTS = 32
VIEWS_KEPT = 4
"""A screen asks for the same few positions at each repaint."""


class Checkpoints:
    """They are empty until `play_through` has run."""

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
