"""`sshgame`, which also prints a line of JSON about its pauses on SIGUSR2.

On SIGUSR1 it first runs a full collection, and counts the Textual apps that are left.
"""

import asyncio
import gc
import json
import signal
import time

from textual.app import App

from sshgame.cli import main
from sshgame.server import tuning

TICK_SECONDS = 0.001


class Pauses:
    """Since the last report. They are in CPU time, so that other programs do not count."""

    def __init__(self) -> None:
        self.longest_turn = self.longest_collection = 0.0
        self.full_collections = 0
        self._ticked_at = self._collecting_since = 0.0
        self._ticking = False

    def _tick(self) -> None:
        now = time.thread_time()
        if self._ticked_at:
            self.longest_turn = max(self.longest_turn, now - self._ticked_at)
        self._ticked_at = now
        asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)

    def note_collection(self, phase: str, info: dict[str, int]) -> None:
        if phase == "start":
            self._collecting_since = time.thread_time()
            return
        taken = time.thread_time() - self._collecting_since
        self.longest_collection = max(self.longest_collection, taken)
        self.full_collections += info["generation"] == 2

    def report(self, number: int, _frame: object) -> None:
        """The loop's turns are timed only from the first report on, since that costs CPU."""
        found = {}
        if number == signal.SIGUSR1:
            gc.collect()
            found["apps"] = sum(isinstance(each, App) for each in gc.get_objects())
        for name in ("longest_turn", "longest_collection", "full_collections"):
            found[name] = getattr(self, name)
            setattr(self, name, 0)
        print(f"report={json.dumps(found)}", flush=True)
        self._ticked_at = 0.0
        if not self._ticking:
            self._ticking = True
            asyncio.get_running_loop().call_soon_threadsafe(self._tick)


if __name__ == "__main__":
    # Due in every run, and not only after an hour. Whether it then runs is the server's choice.
    tuning.FULL_COLLECTION_SECONDS = 30
    pauses = Pauses()
    gc.callbacks.append(pauses.note_collection)
    signal.signal(signal.SIGUSR1, pauses.report)
    signal.signal(signal.SIGUSR2, pauses.report)
    main()
