"""An event loop on which a test goes the same way however slow or busy the machine is.

Its clock stands still while any callback or thread has work, so no timer ever overtakes work. When
all is at rest it jumps to the next timer, so waiting costs nothing. Only while a socket or a pipe
is open does it wait in real time, since an answer may come from outside.
"""

import asyncio
import pkgutil
import selectors
import threading
import time
from functools import cache
from importlib import import_module
from types import SimpleNamespace

import textual._time
import textual._wait

from sshgame import fair_queue, tui
from sshgame.backend.core import work
from sshgame.store.sqlite.thread import ConnectionThread

FRAME_SECONDS = 0.02
"""Textual puts some of its work off until its next frame, which is never further off than this."""
LONGEST_REAL_WAIT = 0.005


class _Selector(selectors.DefaultSelector):
    def __init__(self):
        super().__init__()
        self.now = 1000.0
        self.in_threads = set()
        self.awaiting_rest = []

    def select(self, timeout=None):
        """`timeout` is the time until the next timer, or 0 if a callback is ready."""
        if (events := super().select(0)) or timeout == 0:
            return events
        if self.in_threads:
            return super().select()
        if self.awaiting_rest and (timeout is None or timeout > FRAME_SECONDS):
            while self.awaiting_rest:
                self.awaiting_rest.pop(0).set()
            return []
        # The loop has one socket of its own, through which threads wake it.
        if len(self.get_map()) > 1 or timeout is None:
            timeout = min(timeout or LONGEST_REAL_WAIT, LONGEST_REAL_WAIT)
            if events := super().select(timeout):
                return events
        self.now += timeout
        return []


class SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.selector = _Selector()
        self.answered = threading.Event()
        super().__init__(self.selector)

    def time(self):
        return self.selector.now

    def stop_clock_for(self, future):
        """Return the future, which a thread will complete."""
        self.selector.in_threads.add(future)
        future.add_done_callback(self.selector.in_threads.discard)
        return future

    def call_soon_threadsafe(self, *call, **how):
        handle = super().call_soon_threadsafe(*call, **how)
        self.answered.set()
        return handle

    def run_in_executor(self, *job):
        return self.stop_clock_for(super().run_in_executor(*job))

    async def shutdown_default_executor(self, *timeout):
        await self.stop_clock_for(self.create_task(super().shutdown_default_executor(*timeout)))


async def come_to_rest():
    """Wait until no callback or thread has work, and no frame is due. Other loops cannot tell."""
    loop = asyncio.get_running_loop()
    if isinstance(loop, SimulatedLoop):
        loop.selector.awaiting_rest.append(at_rest := asyncio.Event())
        await at_rest.wait()


def _now():
    try:
        return asyncio.get_running_loop().time()
    except RuntimeError:
        return time.monotonic()


@cache
def _modules_that_read_the_time():
    modules = [fair_queue]
    for package in (tui, work):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            modules.append(import_module(found.name))
    return [module for module in modules if vars(module).get("time") is time]


def share_clock(monkeypatch):
    """Give the loop's clock to screens, queues and Textual, and make SQLite answer at once."""
    clock = SimpleNamespace(monotonic=_now, perf_counter=_now, thread_time=_now)
    for module in _modules_that_read_the_time():
        monkeypatch.setattr(module, "time", clock)
    monkeypatch.setattr(textual._time, "get_time", _now)
    monkeypatch.setattr(textual._wait, "monotonic", _now)
    submit = ConnectionThread.submit

    def submit_and_wait(*job, **how):
        """Left to itself, the thread would answer in another turn of the loop in each run."""
        loop = asyncio.get_running_loop()
        if not isinstance(loop, SimulatedLoop):
            return submit(*job, **how)
        loop.answered.clear()
        future = loop.stop_clock_for(submit(*job, **how))
        loop.answered.wait()
        return future

    monkeypatch.setattr(ConnectionThread, "submit", submit_and_wait)
