"""A seat's time with its pauses left out. One begins when the player's server stops."""

from dataclasses import dataclass

from sshgame.backend.match.queries.clock_pauses import PauseRow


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
