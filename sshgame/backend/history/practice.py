"""Trying one of a review's decisions again, with only what the player knew at the time."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from sshgame.ai import Decision, Review
from sshgame.backend.core.errors import rules_errors_as_refusals
from sshgame.backend.history.replay import Replay
from sshgame.games import View


class Attempt(NamedTuple):
    view: View
    """What the move would have led to. Nobody is to move in it."""
    verdict: str


class Practice:
    """The position of one decision. Any number of moves may be tried in it, and none is stored."""

    def __init__(self, replay: Replay, review: Review, decision: Decision) -> None:
        """On a server, `replay` comes from `History.play_through`."""
        self.replay = replay
        self._review, self.decision = review, decision
        self.question, self.answer = review.question(decision), review.answer(decision)
        self._game = replay.config.game
        checkpoints = replay.played_through()
        made = checkpoints.moves_before[decision.turn - 1]
        self._state = checkpoints.state_after(made)
        self._next_moves = replay.moves[made : made + len(replay.players)]
        self.view: View = self._game.view(self._state, review.seat)
        self.answered = False
        """The player has tried a move, or has asked for the answer."""

    @property
    def task(self) -> str:
        """What to ask of the player."""
        return f"{self.question} Find a better move."

    def attempt(self, text: str) -> Attempt:
        """Return what a move would have done. Raises Refusal if it is malformed or illegal."""
        game, seat = self._game, self._review.seat
        with rules_errors_as_refusals():
            move = game.resolve(self.view.options, seat, game.parse(text), Random(0))
            state = game.apply(self._state, seat, move)
        self.answered = True
        verdict = self._review.judge(self.decision, move) or self._compare(state)
        # Where both seats move at once, the opponent does what they did in the match.
        for mover, theirs in self._next_moves:
            if (
                mover != seat
                and game.turn(state) == self.view.turn
                and mover in game.to_move(state)
            ):
                state = game.apply(state, mover, game.parse(theirs))
        return Attempt(replace(game.view(state, seat), to_move=()), verdict)

    def _compare(self, state: object) -> str:
        """Moves are compared by where they lead, since one move may be written in several ways."""
        decision = self.decision
        if state == self._state_after(decision.better):
            return f"Yes: that is the review's choice. {decision.why}"
        if state == self._state_after(decision.played):
            return f"That is what you played. {self.answer}"
        return self.answer

    def _state_after(self, text: str) -> object:
        return self._game.apply(self._state, self._review.seat, self._game.parse(text))
