"""Play time: seconds during which the service was up. Every clock and deadline is kept in it.

Servers beat. Each beat adds the time since the last one, unless it comes later than that one
promised. So an outage of any kind counts against nobody, and no match needs repair after it.
"""

import asyncio
import time

from sshgame.store import Transaction, service

BEAT_SLACK_SECONDS = 5.0


class SystemClock:
    """The real time, as opposed to play time. Tests pass in their own."""

    def monotonic(self) -> float:
        return time.monotonic()

    def wall(self, tx: Transaction) -> float:
        return tx.now()

    async def pause(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


def advance_play_time(
    tx: Transaction, wall: float, interval: float, *, after_outage: bool
) -> float:
    """Return the play time. The next beat is promised within `interval`."""
    last = service.last_heartbeat(tx)
    unbroken = not after_outage and last.beat_at <= wall <= last.next_beat_at
    play_time = last.play_time + (wall - last.beat_at if unbroken else 0)
    service.save_heartbeat(
        tx, service.HeartbeatRow(play_time, wall, wall + interval + BEAT_SLACK_SECONDS)
    )
    return play_time


class PlayTime:
    """This server's reading of play time, between beats."""

    def __init__(self, system_clock: SystemClock) -> None:
        self._clockwork = system_clock
        self._at_beat = 0.0
        self._beat_monotonic = 0.0
        self._good_for = -1.0

    def set(self, play_time: float, interval: float) -> None:
        self._at_beat = play_time
        self._beat_monotonic = self._clockwork.monotonic()
        self._good_for = interval + BEAT_SLACK_SECONDS

    def stop(self) -> None:
        self._good_for = -1.0

    @property
    def running(self) -> bool:
        return self._clockwork.monotonic() - self._beat_monotonic <= self._good_for

    def now(self) -> float:
        since_beat = self._clockwork.monotonic() - self._beat_monotonic
        return self._at_beat + (since_beat if since_beat <= self._good_for else 0)
