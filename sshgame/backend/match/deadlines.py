"""How long a match may wait for a set-up, a move, or players who have left."""

from enum import Enum, auto
from typing import NamedTuple

from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.state import MatchState
from sshgame.games import Phase

FIRST_MOVE_SECONDS = 90
COMPETITION_OPENING_SHARE = 1 / 2
"""Of the time to set up and for a first move, since nobody can abort on an opponent who idles."""
ABANDONED_AFTER_SECONDS = 5 * 60
COMPUTER_MATCH_ABANDONED_AFTER_SECONDS = 60 * 60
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


def opening_deadline(snapshot: Snapshot) -> Deadline | None:
    """The limit on setting up or on a first move, while one applies."""
    match, clock = snapshot.match, snapshot.match.config.clock
    share = COMPETITION_OPENING_SHARE if snapshot.in_competition else 1
    people = tuple(seat for seat in match.to_move if seat not in match.computers)
    if not people or (match.computers and not clock.timed):
        return None
    if match.phase is Phase.SETUP:
        allowed = clock.seconds if clock.slow else match.config.game.setup_seconds * share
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
