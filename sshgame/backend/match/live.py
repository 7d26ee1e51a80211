"""A match that this server has open, kept in step with the store, and its computer's moves."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from sshgame.ai import SETUPS_REMEMBERED, ThinkingFailed, remembers_setups
from sshgame.backend.core.context import Context
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.note_saver import NoteSaver
from sshgame.backend.core.tasks import BatchedListeners, Refresher, call_safely
from sshgame.backend.core.work.owner import WorkOwner
from sshgame.backend.core.work.work import Work, WorkCancelled
from sshgame.backend.match.actions import make_move
from sshgame.backend.match.commit import VersionConflict, commit
from sshgame.backend.match.deadlines import due_time, enforce_deadlines
from sshgame.backend.match.model.snapshot import Change, Snapshot
from sshgame.backend.match.model.state import MatchState
from sshgame.backend.match.model.summary import suggest_level
from sshgame.backend.match.model.view import MatchView
from sshgame.backend.match.notes import SeatNotes
from sshgame.backend.match.orders import fire_orders
from sshgame.backend.match.queries import match_lists, matches
from sshgame.backend.match.queries.matches import MatchRow
from sshgame.backend.match.spectators import SpectatorCounts
from sshgame.games import Phase
from sshgame.store import Transaction
from sshgame.store.pubsub import SPECTATORS_CHANGED

log = logging.getLogger(__name__)

SPECTATOR_BATCH = 2
SPECTATOR_PAUSE = 0.004
COMPUTER_PAUSE_SECONDS = 0.6


class LiveMatch:
    """It stays open from the first `hold` until as many calls of `release`."""

    def __init__(
        self,
        context: Context,
        snapshot: Snapshot,
        spectator_counts: SpectatorCounts,
        on_unused: Callable[["LiveMatch"], None],
    ) -> None:
        self.id = snapshot.header.id
        self.snapshot = snapshot
        self.notes = SeatNotes(snapshot.seats)
        self.players: dict[Callable[[], None], Work] = {}
        """The listener of each seat held here, and the work of its connection."""
        self.spectators = BatchedListeners(
            context.tasks, context.system_clock, SPECTATOR_BATCH, SPECTATOR_PAUSE
        )
        self._context = context
        self._on_unused = on_unused
        self._holders = 0
        self._spectator_counts = spectator_counts
        self._spectators_elsewhere = 0
        self._spectators_announced = 0
        # This only spares the store needless races. The store's version check is what decides.
        self._lock = asyncio.Lock()
        self._views: dict[int | None, MatchView] = {}
        self._notified_version = 0
        self._maybe_stale = False
        self.computer_is_thinking = False
        self._refresher: Refresher | None = Refresher(context.tasks, self._read_if_behind)

    def hold(self) -> None:
        self._holders += 1

    def release(self) -> None:
        self._holders -= 1
        if not self._holders:
            self._on_unused(self)
            # Without this reference cycle the match's memory is freed at once.
            self._refresher = None

    def save_notes(self, seat: int, changes: Mapping[str, str]) -> None:
        """As `SeatNotes.write`. The match stays open until they are stored."""
        if (encoded := self.notes.write(seat, changes)) is None:
            return
        if seat not in self.notes.unsaved:
            self.notes.unsaved.add(seat)
            self.hold()

        def stored() -> None:
            self.notes.unsaved.remove(seat)
            self.release()

        store = partial(matches.save_notes, match_id=self.id, seat=seat, notes=encoded)
        self._context.shared(NoteSaver).keep("seats", (self.id, seat), store, stored)

    def view(self, seat: int | None) -> MatchView:
        """Return what this seat may know, or with None what a spectator may."""
        if seat not in self._views:
            self._views[seat] = MatchView.of(self.snapshot, seat, self.spectator_count)
        return self._views[seat]

    @property
    def spectator_count(self) -> int:
        return len(self.spectators) + self._spectators_elsewhere

    def add_spectator(self, listener: Callable[[], None]) -> None:
        self.spectators.add(listener)
        self._spectator_counts.changed_here(self.id)
        self._recount_views()

    def remove_spectator(self, listener: Callable[[], None]) -> None:
        self.spectators.remove(listener)
        self._spectator_counts.changed_here(self.id)
        self._recount_views()

    def set_spectators_elsewhere(self, count: int) -> None:
        if count != self._spectators_elsewhere:
            self._spectators_elsewhere = count
            self._recount_views()

    def _recount_views(self) -> None:
        count = self.spectator_count
        self._views = {seat: replace(view, spectators=count) for seat, view in self._views.items()}

    def announce_spectators(self) -> None:
        """Tell the listeners, unless they last heard this same count."""
        if self.spectator_count != self._spectators_announced:
            self._notify_listeners()

    def notified(self, version: int) -> None:
        """The store has this version. 0 means that anything may have changed."""
        if version in (0, SPECTATORS_CHANGED):
            self._spectator_counts.changed_elsewhere(self.id)
        if version == 0:
            self._maybe_stale = True
        self._notified_version = max(self._notified_version, version)
        if self._behind and self._refresher:
            self._refresher.request()

    @property
    def _behind(self) -> bool:
        return self._maybe_stale or self._notified_version > self.snapshot.header.version

    async def _read_if_behind(self) -> None:
        async with self._lock:
            if self._behind:
                self._maybe_stale = False
                await self._read()

    async def refresh(self) -> None:
        """Read the store. Raises Refusal if it is unavailable, or no longer has the match."""
        async with self._lock:
            await self._read()

    async def refresh_for_visitor(self) -> None:
        """As `refresh`, but no move waits behind it unless the store does hold something new."""
        version = await self._context.database.read(lambda tx: matches.version_of(tx, self.id))
        if version is None or version > self.snapshot.header.version:
            await self.refresh()

    async def _read(self) -> bool:
        """Return whether there was anything new."""
        known = self.snapshot
        database = self._context.database
        stored = await database.read(lambda tx: matches.load(tx, self.id, known.match.seq))
        if stored is None:
            raise Refusal(RefusalCode.NOT_FOUND, "That match is no longer kept.")
        if stored.header.version == known.header.version:
            return False
        self.notes.update(stored.seats)
        latest = Snapshot.of(stored, known.match)
        if latest.match.outcome and latest.match.computers:
            suggest = partial(suggest_level, header=latest.header, seats=latest.seats)
            latest = replace(latest, suggestion=await database.read(suggest))
        self._adopt(latest)
        return True

    async def apply(self, change: Change) -> None:
        """Store the change and the orders that it sets off. A deadline that has passed comes first.

        Raises CannotSave, or the Refusal that `change` raises for the latest version.
        """
        context = self._context
        async with self._lock:
            while True:
                txc = await context.for_transaction()
                old, now = self.snapshot, txc.play_time
                new = enforce_deadlines(old, now, self.notes.drafts(), txc.random)
                deadline_passed = new is not old
                if not deadline_passed:
                    try:
                        new = fire_orders(change(old, now), now)
                    except Refusal:
                        # The refusal may rest on a version that the store has left behind.
                        if (self._behind or context.store_is_shared) and await self._read():
                            continue
                        raise
                if new is old and old.header.due_time == due_time(old):
                    return
                try:
                    store = partial(commit, txc=txc, old=old, new=new)
                    saved = await context.database.write(store, urgent=True)
                except VersionConflict:
                    await self._read()
                    continue
                self._adopt(saved)
                if saved.match.outcome and not old.match.outcome:
                    _log_ending(saved.header)
                if not deadline_passed:
                    return

    async def check_deadlines(self) -> None:
        """Enforce any that has passed, and wake a computer that is overdue."""
        await self.refresh()
        await self.apply(lambda snapshot, _now: snapshot)
        self.wake_computer()

    def _adopt(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._views = {}
        self._notify_listeners()
        if self.players:
            self.wake_computer()

    def _notify_listeners(self) -> None:
        self._spectators_announced = self.spectator_count
        for listener in tuple(self.players):
            call_safely(listener)
        self.spectators.notify(after=SPECTATOR_PAUSE)

    def wake_computer(self) -> None:
        if self.snapshot.match.computers and not self.computer_is_thinking:
            self.computer_is_thinking = True
            self.hold()
            self._context.tasks.spawn(self._play_computer_moves())

    async def _play_computer_moves(self) -> None:
        """The player pays for the thinking, and it stops when they go.

        Then, or after a failure, the match falls due again, and any server may wake it.
        """
        context = self._context
        try:
            while (seat := computer_to_move(self.snapshot.match)) is not None:
                work = next(reversed(self.players.values()), context.own_work)
                try:
                    async with work.cancellable():
                        move = await choose_computer_move(context, self.snapshot, seat, work.owner)
                except WorkCancelled:
                    if not self.players:
                        return
                else:
                    await self.apply(move)
        except ThinkingFailed:
            log.warning("computer_failed", extra={"fields": {"match": self.id}})
        finally:
            self.computer_is_thinking = False
            self.release()


def _log_ending(header: MatchRow) -> None:
    fields = {"match": header.id, "game": header.game, "reason": header.reason}
    log.info("match_ended", extra={"fields": fields})


def computer_to_move(match: MatchState) -> int | None:
    """Return the seat of a computer whose turn it is, or None."""
    return next((seat for seat in match.to_move if seat in match.computers), None)


def _earlier_setups(tx: Transaction, snapshot: Snapshot, seat: int) -> tuple[str, ...]:
    """They are read from the finished matches, so nothing outlives those or the account."""
    player_id = snapshot.seats[seat].player_id
    if player_id is None:
        return ()
    latest = match_lists.against_computer_before(tx, player_id, snapshot.header, SETUPS_REMEMBERED)
    return tuple(match.setup for match in reversed(latest) if match.setup)


async def choose_computer_move(
    context: Context, snapshot: Snapshot, seat: int, owner: WorkOwner
) -> Change:
    """Return the change that makes its move, unless the turn has passed. Raises ThinkingFailed."""
    clock = context.system_clock
    view = snapshot.match.view(seat)
    level = snapshot.seats[seat].computer or ""
    began = clock.monotonic()
    earlier: tuple[str, ...] = ()
    if view.phase is Phase.PLAY and remembers_setups(view.game, level):
        earlier = await context.database.read(lambda tx: _earlier_setups(tx, snapshot, 1 - seat))
    text = await context.pool.choose(view, level, context.random.getrandbits(63), owner, earlier)
    # A person wants to see their own shot land first. With both to move, nobody is waiting.
    if view.phase is Phase.PLAY and view.to_move == (seat,) and not snapshot.seats[1 - seat].bot:
        await clock.pause(began + COMPUTER_PAUSE_SECONDS - clock.monotonic())

    def move_if_still_due(latest: Snapshot, now: float) -> Snapshot:
        if latest.match.turn != view.turn or seat not in latest.match.to_move:
            return latest
        return make_move(latest, seat, now, text, view.turn, context.random)

    return move_if_still_due
