"""The stretches of play time for which a seat's clock stands still, when its server stops."""

from dataclasses import dataclass
from typing import NamedTuple

from sshgame.store.base import Transaction

OF_MATCH = (
    "SELECT seat, began_time, ended_time FROM clock_pauses WHERE match_id = ? ORDER BY began_time"
)


class PauseRow(NamedTuple):
    seat: int
    began_time: float
    ended_time: float
    """In the future while the pause lasts."""


def add_for_session(
    tx: Transaction, match_id: str, session_id: int, since: float, until: float
) -> None:
    """Pause the seat that the session holds, if the match is unfinished.

    The pause begins no earlier than the last action, so that the log replays as it did before.
    """
    seat = tx.value(
        "SELECT seat FROM seats WHERE match_id = ? AND session_id = ? AND ended_at IS NULL",
        match_id,
        session_id,
    )
    if seat is None:
        return
    last_action = tx.value("SELECT MAX(play_time) FROM actions WHERE match_id = ?", match_id)
    last_pause = tx.value(
        "SELECT MAX(ended_time) FROM clock_pauses WHERE match_id = ? AND seat = ?", match_id, seat
    )
    began = max(since, last_action or 0, last_pause or 0)
    if began < until:
        tx.run(
            "INSERT INTO clock_pauses VALUES (?, ?, ?, ?)"
            " ON CONFLICT (match_id, seat, began_time) DO UPDATE SET ended_time = ?",
            match_id,
            seat,
            began,
            until,
            until,
        )


def save_end(tx: Transaction, match_id: str, pause: PauseRow) -> None:
    end = {"ended_time": pause.ended_time}
    tx.update("clock_pauses", end, match_id=match_id, seat=pause.seat, began_time=pause.began_time)


@dataclass(frozen=True, slots=True)
class ClockPauses:
    rows: tuple[PauseRow, ...] = ()
    """Earliest first. Those of one seat do not overlap."""

    def spent(self, seat: int, since: float, now: float) -> float:
        """Return the seconds between two play times that count against the seat."""
        seconds = now - since
        for pause in self.rows:
            if pause.seat == seat:
                seconds -= max(0.0, min(now, pause.ended_time) - max(since, pause.began_time))
        # After an outage play time resumes from its last beat, which may be before `since`.
        return max(0.0, seconds)

    def time_when_spent(self, seat: int, since: float, seconds: float) -> float:
        """Return the play time at which the seat will have spent this many seconds."""
        deadline = since + seconds
        for pause in self.rows:
            if pause.seat == seat and pause.began_time < deadline:
                deadline += max(0.0, pause.ended_time - max(since, pause.began_time))
        return deadline

    def ended(self, seat: int, now: float) -> "ClockPauses":
        """Return these pauses with the seat's clock running again from `now`."""
        rows = []
        for pause in self.rows:
            if pause.seat == seat and pause.ended_time > now:
                pause = pause._replace(ended_time=max(now, pause.began_time))
            rows.append(pause)
        return ClockPauses(tuple(rows))


NO_PAUSES = ClockPauses()
