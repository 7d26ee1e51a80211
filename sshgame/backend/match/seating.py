"""The seats that one session holds and the matches that it watches: taking, leaving, losing."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple, Protocol

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.hooks import SESSION_RELEASED
from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import Per, Quota, Rate
from sshgame.backend.match.deadlines import ABANDONED_AFTER_SECONDS
from sshgame.backend.match.handle import SEAT_LOST, MatchHandle
from sshgame.backend.match.live import LiveMatch
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries import matches
from sshgame.backend.match.registry import MatchRegistry
from sshgame.durations import MINUTE
from sshgame.store import Transaction

MAX_WATCHED = 8

RETURNS = Quota("returns to a match", (Rate(20, MINUTE, Per.CONNECTION),))


class SeatingListener(NamedTuple):
    seated: Callable[[MatchHandle], None]
    displaced: Callable[[MatchHandle], None]
    offer_rematch: Callable[[Snapshot], Awaitable[bool]]
    """Makes the challenge, which is the lobby's business."""


def vacate_seat(tx: Transaction, match_id: str, session_id: int, now: float) -> None:
    matches.vacate(tx, match_id, session_id, now, look_by=now + ABANDONED_AFTER_SECONDS)


@SESSION_RELEASED.subscribe
def _vacate_seats(tx: Transaction, session_id: int, now: float) -> None:
    for match_id in matches.held_by(tx, session_id):
        vacate_seat(tx, match_id, session_id, now)


class Seated(Caller, Protocol):
    """A caller, for the features that seat it at a match or let it watch one."""

    @property
    def seating(self) -> "Seating": ...


class Seating:
    def __init__(self, caller: Caller, listener: SeatingListener) -> None:
        context = caller.context
        self.registry = context.shared(MatchRegistry)
        self.caller = caller
        self.listener: SeatingListener | None = listener
        self.handles: dict[str, MatchHandle] = {}
        self.watching: dict[str, MatchHandle] = {}
        self._context = context
        self._leaving: set[str] = set()
        """Seats that were left, and that the store may still show as held."""

    async def refresh(self) -> None:
        """Reload the session, and take any seat that the store has given it. Raises CannotSave."""
        async with self.caller.lock:
            await self.caller.reload()
            for match_id in self.caller.seated_in:
                if match_id not in self.handles and match_id not in self._leaving:
                    async with self.registry.open(match_id) as live:
                        if self.caller.visitor.front is FrontEnd.SCREEN:
                            await self.caller.work.wait_to_sit()
                        self._announce_seat(live)

    async def handle_of_new_match(self, match_id: str) -> MatchHandle:
        """Return the seat in a match just created for this session. Raises Refusal if lost."""
        await self.refresh()
        if handle := self.handles.get(match_id):
            return handle
        raise Refusal(RefusalCode.FORBIDDEN, SEAT_LOST)

    async def take_seat(self, match_id: str) -> MatchHandle:
        """Return the player's seat, taken from any older connection. Raises Refusal if none."""
        async with self.caller.lock, self.registry.open(match_id, self.caller.work) as live:
            with self._counting_return_to(live.id):
                self._leaving.discard(live.id)
                await live.apply(self._with_seat_taken)
            handle = self._announce_seat(live)
        if self.caller.end_reason is not None:
            # It ended while the seat was being stored, perhaps after its seats were given up.
            self._vacate(live.id)
        if handle is None:
            raise Refusal(RefusalCode.FORBIDDEN, SEAT_LOST)
        return handle

    def _counting_return_to(self, match_id: str) -> AbstractContextManager[None]:
        """The opponent is told of each return. A new connection is never kept from its match."""
        if match_id in self.handles:
            return nullcontext()
        return self._context.quotas.spend(RETURNS, self.caller.work.owner, match_id)

    async def watch(
        self, match_id: str, *, gave_room_code: bool, replacing: str = ""
    ) -> MatchHandle:
        """Return a spectator's handle. Raises Refusal for a private match, or past MAX_WATCHED."""
        async with self.registry.open(match_id, self.caller.work) as live:
            own = live.snapshot.seat_of(self.caller.player.id) is not None
            if live.snapshot.header.code and not (gave_room_code or own):
                raise Refusal(
                    RefusalCode.FORBIDDEN, "That match is private. Watch it with its room code."
                )
            if self.caller.end_reason is not None:
                raise Refusal(RefusalCode.FORBIDDEN, self.caller.end_reason)
            if live.id not in self.watching:
                if len(self.watching.keys() - {replacing}) >= MAX_WATCHED:
                    raise Refusal(
                        RefusalCode.LIMIT, f"A connection may watch {MAX_WATCHED} matches."
                    )
                self.watching[live.id] = self._spectator_handle(live)
            return self.watching[live.id]

    async def watch_rematch(self, watched: MatchHandle) -> MatchHandle:
        """Return a spectator's handle. The caller then leaves `watched`. Raises Refusal."""
        rematch_id = watched.view.rematch_id
        if rematch_id is None:
            raise Refusal(RefusalCode.NOT_FOUND, "No rematch has begun.")
        # Whoever was let in to a private match may stay for its rematches.
        return await self.watch(rematch_id, gave_room_code=True, replacing=watched.id)

    def _spectator_handle(self, live: LiveMatch) -> MatchHandle:
        handle = MatchHandle(self._context, self, live, None)
        try:
            self.caller.work.keep_open(handle, live.snapshot.match.seq)
        except Refusal:
            handle.close()
            raise
        return handle

    def close_handles(self) -> None:
        """Stop following every match, and leave the store as it is."""
        for handle in [*self.handles.values(), *self.watching.values()]:
            handle.close()
        self.handles = {}
        self.watching = {}

    def left(self, handle: MatchHandle) -> None:
        if handle.seat is None:
            del self.watching[handle.id]
        else:
            del self.handles[handle.id]
            self._vacate(handle.id)

    async def offer_rematch(self, finished: Snapshot) -> bool:
        if self.listener is None or finished.header.id not in self.handles:
            raise Refusal(RefusalCode.FORBIDDEN, SEAT_LOST)
        return await self.listener.offer_rematch(finished)

    def seat_taken(self, handle: MatchHandle) -> None:
        """A newer connection of the same player has the seat."""
        handle.close()
        del self.handles[handle.id]
        if self.listener:
            self.listener.displaced(handle)

    def seat_emptied(self, handle: MatchHandle, live: LiveMatch) -> None:
        """Servers that took this one for dead have emptied the seat, so take it again."""

        def take_if_vacant(snapshot: Snapshot, now: float) -> Snapshot:
            vacant = handle.seat is not None and snapshot.seats[handle.seat].session_id is None
            if vacant and not handle.closed:
                return self._with_seat_taken(snapshot, now)
            return snapshot

        async def take_again() -> None:
            await live.apply(take_if_vacant)
            if handle.closed and live.id not in self.handles:
                self._vacate(live.id)

        self._context.database.retry_until_stored(take_again)

    def _announce_seat(self, live: LiveMatch) -> MatchHandle | None:
        caller = self.caller
        seat = next((row.seat for row in live.snapshot.seats if row.session_id == caller.id), None)
        if seat is None or caller.end_reason is not None:
            return None
        if live.id not in self.handles:
            self.handles[live.id] = MatchHandle(self._context, self, live, seat)
        handle = self.handles[live.id]
        if self.listener:
            self.listener.seated(handle)
        return handle

    def _with_seat_taken(self, snapshot: Snapshot, now: float) -> Snapshot:
        row = snapshot.seat_of(self.caller.player.id)
        if row is None:
            raise Refusal(RefusalCode.FORBIDDEN, "That match is someone else's.")
        if row.session_id == self.caller.id:
            return snapshot
        bot = int(row.bot or (self.caller.bot and not snapshot.match.outcome))
        snapshot = snapshot.with_pause_ended(row.seat, now)
        return snapshot.with_seat(row.seat, session_id=self.caller.id, left_time=None, bot=bot)

    def _vacate(self, match_id: str) -> None:
        database, session_id = self._context.database, self.caller.id
        self._leaving.add(match_id)

        async def vacate() -> None:
            async with self.caller.lock:
                if match_id in self._leaving:
                    now = (await self._context.for_transaction()).play_time
                    await database.write(lambda tx: vacate_seat(tx, match_id, session_id, now))
                    self._leaving.discard(match_id)

        database.retry_until_stored(vacate)
