"""One connection's standing in the hall."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from sshgame.backend import presence
from sshgame.backend.account import Account
from sshgame.backend.codes import read_match_id
from sshgame.backend.handle import MatchHandle
from sshgame.backend.history import History
from sshgame.backend.listings import MatchSummary, Seek
from sshgame.backend.live import LiveMatch
from sshgame.backend.lobby import Lobby
from sshgame.backend.player import FrontEnd, Player, Visitor
from sshgame.backend.refusal import Refusal, RefusalCode, StoreAway
from sshgame.backend.session_events import (
    Displaced,
    MatchBegan,
    SessionEnded,
    SessionEvent,
    SessionStateChanged,
)
from sshgame.backend.session_state import SessionState, read_session_state
from sshgame.backend.snapshot import Snapshot
from sshgame.backend.starting import LOBBY_LOCK, Moment
from sshgame.backend.tasks import Refresher, call_safely
from sshgame.store import Transaction
from sshgame.store.pubsub import player_topic
from sshgame.store.queries import sessions

if TYPE_CHECKING:
    from sshgame.backend.backend import Backend
    from sshgame.config import Settings

T = TypeVar("T")

DISPLACED = "You connected from somewhere else, and your match went with you."


class Session:
    def __init__(
        self,
        backend: "Backend",
        row: sessions.SessionRow,
        visitor: Visitor,
        state: SessionState,
        code: str | None,
    ) -> None:
        self.backend = backend
        self.id = row.id
        self.row = row
        self.visitor = visitor
        self.state = state
        self.resume_code = code
        """A guest's private code, as it is shown. None for an account."""
        self.handles: dict[str, MatchHandle] = {}
        """The seats held, by match."""
        self.watching: dict[str, MatchHandle] = {}
        self.end_reason: str | None = None
        self._listener: Callable[[SessionEvent], None] | None = None
        self._early_news: list[SessionEvent] = []
        self._leaving: set[str] = set()
        self._desk_lock = asyncio.Lock()
        self._refresher: Refresher | None = Refresher(backend.tasks, self.refresh)
        self._left_a_match = False
        backend.store.pubsub.subscribe(player_topic(row.player_id), self._hinted)

    @property
    def settings(self) -> "Settings":
        return self.backend.settings

    @property
    def player(self) -> Player:
        return self.state.player

    @property
    def bot(self) -> bool:
        return self.visitor.front is FrontEnd.API

    @property
    def seeks(self) -> tuple[Seek, ...]:
        """This session's seeks, rooms and challenges, and the player's for slow games."""
        return tuple(s for s in self.state.seeks if s.session_id == self.id or s.config.clock.slow)

    @property
    def live_seeks(self) -> tuple[Seek, ...]:
        """Those of `seeks` for which the player must stay connected."""
        return tuple(seek for seek in self.seeks if not seek.config.clock.slow)

    @property
    def challenges(self) -> tuple[Seek, ...]:
        """From others, to this player."""
        return self.state.challenges

    @property
    def matches(self) -> tuple[MatchSummary, ...]:
        """Unfinished matches, "your move" first. Whose move it is stays current in slow games."""
        return self.state.matches

    @property
    def live_match(self) -> MatchSummary | None:
        """The match to go straight back to: against a person before a computer, then the newest."""
        live = [match for match in self.matches if not match.config.clock.slow]
        return max(live, key=lambda m: (not m.opponent.computer, m.began_at), default=None)

    @property
    def lobby(self) -> Lobby:
        return Lobby(self)

    @property
    def account(self) -> Account:
        return Account(self)

    @property
    def history(self) -> History:
        return History(self)

    def listen(self, listener: Callable[[SessionEvent], None]) -> None:
        """News from before the first listener is kept for it."""
        self._listener = listener
        early, self._early_news = self._early_news, []
        for news in early:
            call_safely(listener, news)

    def notify(self, news: SessionEvent) -> None:
        if self._listener:
            call_safely(self._listener, news)
        elif self.end_reason is None or isinstance(news, SessionEnded):
            self._early_news.append(news)

    def end(self, reason: str) -> None:
        """End the session, from either side. Only the first call counts."""
        if self.end_reason is not None:
            return
        self.end_reason = reason
        self._left_a_match = any(not handle.view.game.outcome for handle in self.handles.values())
        self._close_tables()
        self.backend.store.pubsub.unsubscribe(player_topic(self.row.player_id), self._hinted)
        self.backend.session_ended(self)
        self.notify(SessionEnded(reason))
        # Without these cycles the connection's memory is freed at once.
        self._listener = self._refresher = None

    async def find_handle(self, typed_id: str) -> MatchHandle:
        """Return the seat held, or the match watched, under this id. Raises Refusal if neither."""
        match_id = read_match_id(typed_id)
        if handle := self.handles.get(match_id) or self.watching.get(match_id):
            return handle
        try:
            finished = await self.history.replay(match_id)
        except Refusal as refusal:
            if refusal.code is not RefusalCode.FORBIDDEN:
                raise
        else:
            if any(player.player_id == self.player.id for player in finished.players):
                raise Refusal(RefusalCode.ILLEGAL, "The match is over.")
        raise Refusal(
            RefusalCode.FORBIDDEN,
            "This connection has no seat in that match. If it is yours, resume it.",
        )

    def ssh_command(self, command: str = "", *, user: str = "play") -> str:
        """The line that reaches this server from where this client is."""
        return self.backend.ssh_command(command, user=user, via=self.visitor.connect_command)

    def goodbye_message(self) -> str:
        """Why the session ended, and how to get back to an unfinished match."""
        reason = self.end_reason or ""
        if not (self._left_a_match or self.matches) or reason == DISPLACED:
            return reason
        words = ["plain"] if self.visitor.front is FrontEnd.PLAIN else []
        if self.resume_code:
            words += ["resume", self.resume_code]
        return f"{reason} To get back to your match: {self.ssh_command(' '.join(words))}"

    # The rest is for the other parts of play/.

    async def transact(self, work: Callable[[Transaction, Moment], T]) -> T:
        """Run under the lobby lock, and bring the desk up to date in the same transaction."""
        async with self._desk_lock:
            moment = await self.backend.moment()

            def run(tx: Transaction) -> tuple[T, SessionState | str | None]:
                tx.lock(LOBBY_LOCK)
                row = sessions.by_id(tx, self.id)
                if row is None:
                    raise StoreAway
                if row.farewell:
                    raise Refusal(RefusalCode.FORBIDDEN, row.farewell)
                return work(tx, moment), read_session_state(tx, self.id)

            result, state = await self.backend.write(run)
            self._adopt(state)
            return result

    def _hinted(self, _version: int) -> None:
        if self._refresher:
            self._refresher.request()

    async def refresh(self) -> None:
        """Read the desk, and sit down at any seat that the store has given to this session."""
        async with self._desk_lock:
            self._adopt(await self.backend.read(partial(read_session_state, session_id=self.id)))
            for match_id in self.state.held:
                if match_id not in self.handles and match_id not in self._leaving:
                    async with self.backend.matches.open(match_id) as live:
                        self._sit(live)

    def _adopt(self, state: SessionState | str | None) -> None:
        if isinstance(state, str):
            self.end(state)
        elif state and state != self.state and self.end_reason is None:
            if state.player.id != self.row.player_id:
                self._become(state.player)
            self.state = state
            self.notify(SessionStateChanged())

    def _become(self, player: Player) -> None:
        self._close_tables()
        hints = self.backend.store.pubsub
        hints.unsubscribe(player_topic(self.row.player_id), self._hinted)
        hints.subscribe(player_topic(player.id), self._hinted)
        self.row = self.row._replace(player_id=player.id)

    def _close_tables(self) -> None:
        for handle in (*self.handles.values(), *self.watching.values()):
            handle.close()
        self.handles, self.watching = {}, {}

    def _sit(self, live: LiveMatch) -> MatchHandle | None:
        seat = next((row.seat for row in live.snapshot.seats if row.session_id == self.id), None)
        if seat is None or self.end_reason is not None:
            return None
        if live.id not in self.handles:
            self.handles[live.id] = MatchHandle(self, live, seat)
        handle = self.handles[live.id]
        self.notify(MatchBegan(handle))
        return handle

    async def take_seat(self, match_id: str) -> MatchHandle:
        async with self._desk_lock, self.backend.matches.open(match_id) as live:
            self._leaving.discard(live.id)
            await live.change(lambda snapshot, _now: self._seated(snapshot))
            handle = self._sit(live)
        if self.end_reason is not None:
            # It ended while the seat was being stored, perhaps after its seats were given up.
            self._vacate(live.id)
        if handle is None:
            raise Refusal(RefusalCode.FORBIDDEN, "This connection no longer holds that seat.")
        return handle

    def _seated(self, snapshot: Snapshot) -> Snapshot:
        row = next((row for row in snapshot.seats if row.player_id == self.player.id), None)
        if row is None:
            raise Refusal(RefusalCode.FORBIDDEN, "That match is someone else's.")
        if row.session_id == self.id:
            return snapshot
        bot = int(row.bot or (self.bot and not snapshot.match.outcome))
        return snapshot.with_seat(row.seat, session_id=self.id, left_time=None, bot=bot)

    def retake(self, live: LiveMatch, handle: MatchHandle) -> None:
        """The seat was emptied under us, by servers that took this one for dead."""

        def decide(snapshot: Snapshot, _now: float) -> Snapshot:
            vacant = handle.seat is not None and snapshot.seats[handle.seat].session_id is None
            return self._seated(snapshot) if vacant and not handle.closed else snapshot

        async def retake() -> None:
            await live.change(decide)
            if handle.closed and live.id not in self.handles:
                self._vacate(live.id)

        self.backend.scheduler.insist(retake)

    def displaced(self, handle: MatchHandle) -> None:
        handle.close()
        del self.handles[handle.id]
        self.notify(Displaced(handle))
        view = handle.view
        if not (self.bot or view.config.clock.slow or view.game.outcome):
            self.end(DISPLACED)

    def left(self, handle: MatchHandle) -> None:
        if handle.seat is None:
            del self.watching[handle.id]
        else:
            del self.handles[handle.id]
            self._vacate(handle.id)

    def _vacate(self, match_id: str) -> None:
        self._leaving.add(match_id)

        async def vacate() -> None:
            async with self._desk_lock:
                if match_id in self._leaving:
                    now = (await self.backend.moment()).play_time
                    await self.backend.write(lambda tx: presence.vacate(tx, match_id, self.id, now))
                    self._leaving.discard(match_id)

        self.backend.scheduler.insist(vacate)
