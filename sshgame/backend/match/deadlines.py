"""How long a match may wait for a set-up, a move or absent players, and what is done then."""

from collections.abc import Mapping
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from sshgame.backend.core.errors import Refusal
from sshgame.backend.match.actions import make_move
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.state import ControlAction, MatchState
from sshgame.durations import HOUR, MINUTE
from sshgame.games import SEATS, Phase

FIRST_MOVE_SECONDS = 90
COMPETITION_OPENING_SHARE = 1 / 2
"""Of the time to set up and for a first move, since nobody can abort on an opponent who idles."""
ABANDONED_AFTER_SECONDS = 5 * MINUTE
COMPUTER_MATCH_ABANDONED_AFTER_SECONDS = HOUR
COMPUTER_OVERDUE_SECONDS = 20


class TimeoutKind(Enum):
    SETUP = auto()
    FIRST_MOVE = auto()
    FLAG = auto()
    ABANDONED = auto()


class Deadline(NamedTuple):
    play_time: float
    kind: TimeoutKind
    seats: tuple[int, ...] = ()


def _first_to_spend(match: MatchState, kind: TimeoutKind, allowed: dict[int, float]) -> Deadline:
    """`allowed` has the seconds that each seat may spend on this turn."""
    times = {
        seat: match.pauses.time_when_spent(seat, match.turn_began, seconds)
        for seat, seconds in allowed.items()
    }
    first = min(times.values())
    return Deadline(first, kind, tuple(seat for seat in times if times[seat] == first))


def _setup_seconds(snapshot: Snapshot) -> float:
    config = snapshot.match.config
    share = COMPETITION_OPENING_SHARE if snapshot.in_competition else 1
    return config.clock.seconds if config.clock.slow else config.game.setup_seconds * share


def opening_deadline(snapshot: Snapshot) -> Deadline | None:
    """The limit on setting up or on a first move, while one applies."""
    match, clock = snapshot.match, snapshot.match.config.clock
    share = COMPETITION_OPENING_SHARE if snapshot.in_competition else 1
    people = tuple(seat for seat in match.to_move if seat not in match.computers)
    if not people or (match.computers and not clock.timed):
        return None
    if match.phase is Phase.SETUP:
        allowed = _setup_seconds(snapshot)
        return _first_to_spend(match, TimeoutKind.SETUP, dict.fromkeys(people, allowed))
    late = tuple(seat for seat in people if not match.moves_made[seat])
    if not late:
        return None
    if clock.slow:
        allowed = clock.seconds
    elif clock.timed:
        allowed = min(clock.seconds, FIRST_MOVE_SECONDS * share)
    else:
        allowed = FIRST_MOVE_SECONDS * share
    return _first_to_spend(match, TimeoutKind.FIRST_MOVE, dict.fromkeys(late, allowed))


def _flag(match: MatchState) -> Deadline | None:
    if not (running := match.running):
        return None
    # A move that was made in time may still be on its way.
    allowed = {seat: match.time_left[seat] + match.lag[seat] for seat in running}
    return _first_to_spend(match, TimeoutKind.FLAG, allowed)


def _abandonment(snapshot: Snapshot) -> Deadline | None:
    match = snapshot.match
    people = [seat for seat in snapshot.seats if not seat.computer]
    if match.outcome or match.config.clock.slow or any(seat.session_id for seat in people):
        return None
    # Or leaving a lost position would save a bot its rating. Such a match always has a clock.
    if match.computers and snapshot.header.rated:
        return None
    allowed = COMPUTER_MATCH_ABANDONED_AFTER_SECONDS if match.computers else ABANDONED_AFTER_SECONDS
    return Deadline(max(seat.left_time or 0 for seat in people) + allowed, TimeoutKind.ABANDONED)


def next_deadline(snapshot: Snapshot) -> Deadline | None:
    # On a tie the first wins, so a first move that never came aborts and does not lose.
    deadlines = (opening_deadline(snapshot), _flag(snapshot.match), _abandonment(snapshot))
    return min(filter(None, deadlines), key=lambda deadline: deadline.play_time, default=None)


def due_time(snapshot: Snapshot) -> float | None:
    """When any server should look at the match, if only to wake a computer whose server died."""
    match = snapshot.match
    deadline = next_deadline(snapshot)
    times = [deadline.play_time] if deadline else []
    if match.computers.intersection(match.to_move):
        times.append(match.turn_began + COMPUTER_OVERDUE_SECONDS)
    return min(times, default=None)


def enforce_deadlines(
    snapshot: Snapshot, now: float, drafts: Mapping[int, str], random: Random
) -> Snapshot:
    """Return the same snapshot if nothing is due."""
    while (deadline := next_deadline(snapshot)) and deadline.play_time <= now:
        seat = deadline.seats[0] if len(deadline.seats) == 1 else None
        if deadline.kind is TimeoutKind.SETUP:
            for late in deadline.seats:
                snapshot = _place_for(snapshot, late, now, drafts.get(late, ""), random)
        elif snapshot.can_abort:
            snapshot = snapshot.with_action(seat, ControlAction.ABORT, now)
        elif _is_lost_on_time(snapshot, deadline):
            snapshot = snapshot.with_action(seat, ControlAction.FLAG, now)
        else:
            snapshot = snapshot.with_action(None, ControlAction.ABANDON, now)
    return snapshot


def _is_lost_on_time(snapshot: Snapshot, deadline: Deadline) -> bool:
    """Otherwise nobody is there to win it, and it has no result."""
    if deadline.kind is TimeoutKind.ABANDONED:
        return False
    if not snapshot.match.both_have_moved:
        return any(_has_come(snapshot, seat) for seat in SEATS if seat not in deadline.seats)
    nobody_here = not any(row.session_id for row in snapshot.seats)
    cut_off = all(_was_cut_off(snapshot, seat) for seat in deadline.seats)
    return snapshot.match.config.clock.slow or not (nobody_here and cut_off)


def _has_come(snapshot: Snapshot, seat: int) -> bool:
    """Whether the seat has moved, or placed its set-up before the server did so for it."""
    match, began = snapshot.match, snapshot.header.began_time
    placed_for_it = match.pauses.time_when_spent(seat, began, _setup_seconds(snapshot))
    return bool(match.moves_made[seat]) or match.set_up_time[seat] < placed_for_it


def _was_cut_off(snapshot: Snapshot, seat: int) -> bool:
    """Whether the seat is empty because its server stopped."""
    left = snapshot.seats[seat].left_time
    return left is not None and any(
        pause.seat == seat and pause.began_time <= left < pause.ended_time
        for pause in snapshot.match.pauses.rows
    )


def _place_for(snapshot: Snapshot, seat: int, now: float, draft: str, random: Random) -> Snapshot:
    try:
        return make_move(snapshot, seat, now, draft, None, random)
    except Refusal:
        return make_move(snapshot, seat, now, "place random", None, random)
