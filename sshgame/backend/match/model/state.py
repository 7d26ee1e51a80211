"""A match as the replay of its log: the game's state, the clocks and the draw offer.

Whether an action is allowed is decided once, in match/actions.py, before it is logged. So a change
of policy never changes how an old log reads.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from sshgame.backend.match.ending import Ending
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.queries.clock_pauses import NO_PAUSES, ClockPauses
from sshgame.backend.match.queries.matches import ActionRow
from sshgame.games import SEATS, Outcome, Phase, Reason, View


class ControlAction(StrEnum):
    """The log's entries other than moves."""

    RESIGN = "resign"
    OFFER = "offer"
    ACCEPT = "accept"
    DECLINE = "decline"
    RETRACT = "retract"
    ABORT = "abort"
    CLAIM = "claim"
    FLAG = "flag"
    """This seat ran out of time. With no seat, both did at once."""
    ABANDON = "abandon"


CONTROL_ACTIONS = frozenset(action.value for action in ControlAction)


@dataclass(frozen=True, slots=True)
class MatchState:
    config: MatchConfig
    state: object
    turn_began: float
    time_left: tuple[float, ...]
    """As it stood when the turn began, or when the seat last moved."""
    computers: frozenset[int]
    """Their clocks stand still: a busy server must not lose on time."""
    seq: int = 0
    moves_made: tuple[int, ...] = (0, 0)
    draw_offer: int | None = None
    offered_at: tuple[int | None, ...] = (None, None)
    """How many moves had been made when each seat last offered a draw."""
    outcome: Outcome | None = None
    lag: tuple[float, ...] = (0.0, 0.0)
    """What each seat's latest move was logged with."""
    pauses: ClockPauses = NO_PAUSES
    draw_retracted: bool = False
    set_up_time: tuple[float, ...] = (0.0, 0.0)
    """When each seat's set-up was placed."""

    @classmethod
    def begin(
        cls, config: MatchConfig, play_time: float, computers: frozenset[int]
    ) -> "MatchState":
        state = config.game.start(config.options)
        return cls(config, state, play_time, (config.clock.seconds,) * 2, computers)

    @property
    def phase(self) -> Phase:
        return Phase.OVER if self.outcome else self.config.game.phase(self.state)

    @property
    def turn(self) -> int:
        return self.config.game.turn(self.state)

    @property
    def to_move(self) -> tuple[int, ...]:
        return () if self.outcome else self.config.game.to_move(self.state)

    @property
    def both_have_moved(self) -> bool:
        """Setting up is not a move."""
        return all(self.moves_made)

    @property
    def ending(self) -> Ending | None:
        """None until the match is over."""
        if self.outcome is None:
            return None
        return Ending.of(self.outcome, both_have_moved=self.both_have_moved)

    @property
    def counts_in_records(self) -> bool:
        return self.ending in (Ending.PLAYED, Ending.CONCEDED)

    @property
    def running(self) -> tuple[int, ...]:
        """The seats whose clocks run."""
        if self.phase is not Phase.PLAY or not self.config.clock.timed:
            return ()
        return tuple(seat for seat in self.to_move if seat not in self.computers)

    def time_left_at(self, play_time: float) -> tuple[float, ...]:
        """Return each seat's seconds at that time, never below 0."""
        time_left = list(self.time_left)
        for seat in self.running:
            spent = self.pauses.spent(seat, self.turn_began, play_time)
            time_left[seat] = max(0.0, time_left[seat] - spent)
        return tuple(time_left)

    def view(self, seat: int | None) -> View:
        """Return what the seat may know, or a spectator for None. One that was played shows all."""
        view: View = self.config.game.view(self.state, seat, reveal=self.ending is Ending.PLAYED)
        if self.outcome:
            return replace(view, phase=Phase.OVER, to_move=(), outcome=self.outcome)
        return view

    def replay(self, actions: Iterable[ActionRow]) -> "MatchState":
        """Return the match after these further entries of its log."""
        match = self
        for action in actions:
            match = match._after(action)
        return match

    def _after(self, action: ActionRow) -> "MatchState":
        match = replace(self, seq=self.seq + 1)
        if action.text not in CONTROL_ACTIONS:
            assert action.seat is not None
            return match._after_move(action.seat, action.text, action.play_time, action.lag_seconds)
        if action.text == ControlAction.OFFER:
            made = sum(self.moves_made)
            offered = tuple(made if s == action.seat else self.offered_at[s] for s in SEATS)
            return replace(match, draw_offer=action.seat, offered_at=offered, draw_retracted=False)
        if action.text == ControlAction.RETRACT:
            return replace(match, draw_offer=None, draw_retracted=True)
        if action.text == ControlAction.DECLINE:
            return replace(match, draw_offer=None)
        return replace(
            match,
            outcome=_outcome(ControlAction(action.text), action.seat),
            time_left=self.time_left_at(action.play_time),
            draw_offer=None,
        )

    def _after_move(self, seat: int, text: str, play_time: float, lag: float) -> "MatchState":
        game = self.config.game
        state = game.apply(self.state, seat, game.parse(text))
        outcome = game.outcome(state)
        time_left, moves_made = list(self.time_left), list(self.moves_made)
        set_up_time = list(self.set_up_time)
        if seat in self.running:
            time_left[seat] = self.config.clock.after_move(self.time_left_at(play_time - lag)[seat])
        if self.phase is Phase.PLAY:
            moves_made[seat] += 1
        else:
            set_up_time[seat] = play_time
        return replace(
            self,
            state=state,
            outcome=outcome,
            time_left=tuple(time_left),
            moves_made=tuple(moves_made),
            set_up_time=tuple(set_up_time),
            lag=tuple(lag if each == seat else self.lag[each] for each in SEATS),
            turn_began=self.turn_began if game.turn(state) == self.turn else play_time,
            # Moving declines the other side's offer.
            draw_offer=seat if self.draw_offer == seat and not outcome else None,
        )


def _outcome(action: ControlAction, seat: int | None) -> Outcome:
    other = None if seat is None else 1 - seat
    return {
        ControlAction.RESIGN: Outcome(other, Reason.RESIGNED),
        ControlAction.ACCEPT: Outcome(None, Reason.AGREED),
        ControlAction.ABORT: Outcome(None, Reason.ABORTED),
        ControlAction.CLAIM: Outcome(seat, Reason.ABANDONED),
        ControlAction.FLAG: Outcome(other, Reason.TIME),
        ControlAction.ABANDON: Outcome(None, Reason.ABANDONED),
    }[action]


def moves_to_show(actions: Iterable[ActionRow], outcome: Outcome) -> tuple[tuple[int, str], ...]:
    """Return each seat and move of a finished match, set-ups included, if it was played."""
    moves = tuple(
        (action.seat, action.text)
        for action in actions
        if action.seat is not None and action.text not in CONTROL_ACTIONS
    )
    moved = {seat for seat, text in moves if not text.startswith("place ")}
    played = Ending.of(outcome, both_have_moved=len(moved) == len(SEATS)) is Ending.PLAYED
    return moves if played else ()
