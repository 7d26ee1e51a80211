"""Running a tour on one server, and reading what each step costs from outside."""

import asyncio
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.everything.doors import DOORS, Account, Door, Screen
from benchmarks.speed.everything.steps import KEYS, Step
from benchmarks.speed.servers import Running
from tests.support.browser import WebServer
from tests.support.openssh import ENTER_GAP

PATIENCE = 30
"""Seconds, beyond those in which a command's own process is at work."""
POLL_SECONDS = 0.003
SCREEN_QUIET_SECONDS = 0.03
"""A screen paints some of its changes a frame later."""


class Cost(NamedTuple):
    server: float
    """CPU seconds of the server, and of any PostgreSQL."""
    elsewhere: float
    """Those of the computer's workers, or of the `sshgame` command's own process."""
    received: int

    @property
    def cpu(self) -> float:
        return self.server + self.elsewhere


def _threads(pid: int) -> Iterator[Path]:
    return Path(f"/proc/{pid}/task").iterdir()


def _with_children(pids: Sequence[int]) -> list[int]:
    found = list(pids)
    for pid in pids:
        for thread in _threads(pid):
            with suppress(OSError):
                found += map(int, (thread / "children").read_text().split())
    return found


def _clocks(pids: Sequence[int]) -> dict[int, float]:
    clocks = {}
    for pid in pids:
        with suppress(OSError):
            clocks[pid] = Running(pid, 0).cpu()
    return clocks


def _wants_to_run(pid: int) -> bool:
    """On a busy machine, a clock also stands still while its process waits for a core."""
    with suppress(OSError):
        states = ((thread / "stat").read_text().rpartition(") ")[2][0] for thread in _threads(pid))
        return any(state in "RD" for state in states)
    return False


class Visit:
    """One run of a tour. `pids` are the server's and its database's."""

    def __init__(
        self,
        server: WebServer,
        pids: Sequence[int],
        accounts: dict[str, Account],
        values: dict[str, str],
    ) -> None:
        self._server, self._pids, self._accounts = server, pids, accounts
        self._values = dict(values)
        for name, account in accounts.items():
            self._values[name] = account.name
            self._values[f"{name}_key"] = account.key.get_fingerprint() if account.key else ""
        self._doors: dict[tuple[str, str], Door] = {}

    def _filled(self, text: str) -> str:
        return re.sub(r"\{([a-z_]+)\}", lambda found: self._values[found[1]], text)

    async def take(self, step: Step) -> Cost:
        """Raises TimeoutError, with the answer that came in place of the one expected."""
        user, text = step.user, self._filled(step.text)
        if step.action == "open":
            if earlier := self._doors.get(user[:2]):
                await earlier.closing.aclose()
                await self._rest()
            account = self._accounts[user.name]
            self._doors[user[:2]] = DOORS[user.door](self._server, account, AsyncExitStack())
        door = self._doors[user[:2]]
        if text == KEYS["Enter"]:
            await asyncio.sleep(ENTER_GAP)
        had = 0 if step.action != "send" else door.received
        before = _clocks(_with_children(self._pids))
        if step.action == "open":
            await door.open(text)
        elif step.action == "send":
            await door.send(text)
        elif step.action == "sleep":
            await asyncio.sleep(float(text))
        await self._expect(door, step, had)
        await self._rest(door)
        after = _clocks(_with_children(self._pids))
        spent = {pid: seconds - before.get(pid, 0) for pid, seconds in after.items()}
        workers = sum(spent.pop(pid, 0) for pid in _with_children([self._server.pid])[1:])
        own = Running(door.pid, 0).cpu() if door.pid else 0
        return Cost(sum(spent.values()), workers + own, door.received - had)

    async def _expect(self, door: Door, step: Step, had: int) -> None:
        pattern, deadline = self._filled(step.pattern), time.monotonic() + PATIENCE
        while pattern:
            if door.received > had and (found := re.search(pattern, door.answer())):
                self._values |= found.groupdict()
                return
            await asyncio.sleep(POLL_SECONDS)
            if door.pid and any(map(_wants_to_run, _with_children([door.pid]))):
                deadline = time.monotonic() + PATIENCE
            if time.monotonic() > deadline:
                raise TimeoutError(f"no {pattern!r} in\n{door.answer()[-2000:]}")

    async def _rest(self, door: Door | None = None) -> None:
        """Return when all the work that was set off is done, and not only answered."""
        pids = _with_children(self._pids) + ([door.pid] if door and door.pid else [])
        quiet = SCREEN_QUIET_SECONDS if isinstance(door, Screen) else POLL_SECONDS
        async with asyncio.timeout(PATIENCE):
            while True:
                before = _clocks(pids)
                await asyncio.sleep(quiet)
                if _clocks(pids) == before and not any(map(_wants_to_run, pids)):
                    return

    async def close(self) -> None:
        for door in self._doors.values():
            await door.closing.aclose()
        await self._rest()
