"""A match that this server has open, kept in step with the store."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from sshgame.ai import ThinkingFailed
from sshgame.backend import manners
from sshgame.backend.deadlines import due_time
from sshgame.backend.notes import Notes
from sshgame.backend.refusal import Refusal, RefusalCode
from sshgame.backend.saving import Overtaken, save
from sshgame.backend.snapshot import Snapshot
from sshgame.backend.tasks import Audience, Refresher, call_safely
from sshgame.backend.view import MatchView
from sshgame.games import Phase
from sshgame.store.queries import matches

if TYPE_CHECKING:
    from sshgame.backend.backend import Backend

log = logging.getLogger(__name__)

COMPUTER_PAUSE_SECONDS = 0.6
SPECTATOR_BATCH, SPECTATOR_PAUSE = 2, 0.004

Decision = Callable[[Snapshot, float], Snapshot]
"""From the latest version and the play time, to the next version or the same one."""


class LiveMatch:
    def __init__(self, backend: "Backend", snapshot: Snapshot) -> None:
        self.id = snapshot.header.id
        self.snapshot = snapshot
        self.notes = Notes(snapshot.seats)
        self.players: list[Callable[[], None]] = []
        self.spectators = Audience(SPECTATOR_BATCH, SPECTATOR_PAUSE)
        self.holders = 0
        self._backend = backend
        # This only spares the store needless races. The store's version check is what decides.
        self._turnstile = asyncio.Lock()
        self._views: dict[int | None, MatchView] = {}
        self._hinted = 0
        self._stale = self._thinking = False
        self._refresher: Refresher | None = Refresher(backend.tasks, self._follow_hints)

    def close(self) -> None:
        """Without this cycle the match's memory is freed at once."""
        self._refresher = None

    def view(self, seat: int | None) -> MatchView:
        if seat not in self._views:
            self._views[seat] = MatchView.of(self.snapshot, seat)
        return self._views[seat]

    def hinted(self, version: int) -> None:
        self._hinted = max(self._hinted, version)
        self._stale |= not version
        if self._behind and self._refresher:
            self._refresher.request()

    @property
    def _behind(self) -> bool:
        return self._stale or self._hinted > self.snapshot.header.version

    async def _follow_hints(self) -> None:
        async with self._turnstile:
            if self._behind:
                self._stale = False
                await self._read()

    async def refresh(self) -> None:
        async with self._turnstile:
            await self._read()

    async def _read(self) -> bool:
        """Return whether there was anything new."""
        known = self.snapshot
        stored = await self._backend.read(lambda tx: matches.load(tx, self.id, known.match.seq))
        if stored is None:
            raise Refusal(RefusalCode.NOT_FOUND, "That match is no longer kept.")
        if stored.header.version == known.header.version:
            return False
        self.notes.update(stored.seats)
        self._adopt(Snapshot.of(stored, known.match))
        return True

    async def change(self, decide: Decision) -> None:
        """Store the decision, then tell everyone. A deadline that has passed comes first."""
        async with self._turnstile:
            while True:
                moment = await self._backend.moment()
                old, now = self.snapshot, moment.play_time
                new = manners.enforce_deadlines(old, now, self.notes.drafts(), moment.random)
                decided = new is old
                try:
                    new = decide(old, now) if decided else new
                except Refusal:
                    # The refusal may rest on a version that the store has left behind.
                    if (self._behind or self._backend.store.shared) and await self._read():
                        continue
                    raise
                if new is old and old.header.due_time == due_time(old):
                    return
                try:
                    saved = await self._backend.write(
                        partial(save, moment=moment, old=old, new=new)
                    )
                except Overtaken:
                    await self._read()
                    continue
                self._adopt(saved)
                if saved.match.outcome and not old.match.outcome:
                    self._backend.match_ended(saved.header)
                if decided:
                    return

    async def look_at_deadlines(self) -> None:
        await self.refresh()
        await self.change(lambda snapshot, _now: snapshot)
        self.wake_computer()

    def _adopt(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._views = {}
        for listener in tuple(self.players):
            call_safely(listener)
        self.spectators.tell(after=SPECTATOR_PAUSE)
        if self.players:
            self.wake_computer()

    def _computer_to_move(self) -> int | None:
        match = self.snapshot.match
        return next((seat for seat in match.to_move if seat in match.computers), None)

    def wake_computer(self) -> None:
        if self.snapshot.match.computers and not self._thinking:
            self._thinking = True
            self._backend.matches.hold(self)
            self._backend.tasks.spawn(self._think())

    async def _think(self) -> None:
        """After a failure the match falls due again, and is woken by whichever server sees it."""
        try:
            while (seat := self._computer_to_move()) is not None:
                await self._move_computer(seat)
        except ThinkingFailed:
            log.warning("computer_failed", extra={"fields": {"match": self.id}})
        finally:
            self._thinking = False
            self._backend.matches.release(self)

    async def _move_computer(self, seat: int) -> None:
        backend, seats = self._backend, self.snapshot.seats
        view = self.snapshot.match.view(seat)
        began = backend.system_clock.monotonic()
        text = await backend.pool.choose(
            view, seats[seat].computer or "", backend.random.getrandbits(63)
        )
        # A person wants to see their own shot land first. With both to move, nobody is waiting.
        if view.phase is Phase.PLAY and view.to_move == (seat,) and not seats[1 - seat].bot:
            await backend.system_clock.pause(
                began + COMPUTER_PAUSE_SECONDS - backend.system_clock.monotonic()
            )

        def decide(snapshot: Snapshot, now: float) -> Snapshot:
            if snapshot.match.turn != view.turn or seat not in snapshot.match.to_move:
                return snapshot
            return manners.move(snapshot, seat, now, text, view.turn, backend.random)

        await self.change(decide)
