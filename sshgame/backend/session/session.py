"""One connection: all that a front end is given."""

import logging
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from sshgame.backend.accounts.account import Account
from sshgame.backend.accounts.player import Player
from sshgame.backend.accounts.queries import sessions
from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.core.codes import read_match_id
from sshgame.backend.core.connect_command import connect_command_for
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.tasks import Refresher, call_safely
from sshgame.backend.history.history import History
from sshgame.backend.lobby.challenges import offer_rematch
from sshgame.backend.lobby.lobby import Lobby
from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.match.seating import Seating, SeatingListener
from sshgame.backend.notices.inbox import Inbox
from sshgame.backend.services import BackendServices
from sshgame.backend.session.events import (
    Displaced,
    MatchBegan,
    NoticesArrived,
    SessionEnded,
    SessionEvent,
    SessionStateChanged,
)
from sshgame.backend.session.record import SessionRecord
from sshgame.backend.session.state import SessionReading, SessionState
from sshgame.config import Settings
from sshgame.store.pubsub import IDENTITIES, player_topic

log = logging.getLogger(__name__)

Feature = TypeVar("Feature")

DISPLACED = "You connected from somewhere else, and your match went with you."


class Session:
    def __init__(
        self, backend: BackendServices, record: SessionRecord, on_end: Callable[[int], None]
    ) -> None:
        context = backend.context
        self.backend = backend
        self.id = record.id
        self.visitor = record.visitor
        self.work = record.work
        """For a front end's own slow work. What it asks of the backend is charged already."""
        self.lag = record.lag
        self._record = record
        self._on_end = on_end
        self._features: dict[object, Any] = {}
        listener = SeatingListener(
            seated=self._seated, displaced=self._displaced, offer_rematch=self._offer_rematch
        )
        self._seating = record.seating = Seating(record, listener)
        self._refresher = Refresher(context.tasks, self._seating.refresh)
        self._listener: Callable[[SessionEvent], None] | None = None
        self._early_events: list[SessionEvent] = []
        self._left_unfinished_match = self._left_entry = self._lost_account = False
        record.on_reading = self._adopt
        context.pubsub.subscribe(player_topic(record.row.player_id), self._refresher.request)
        context.pubsub.subscribe(IDENTITIES, self._identity_changed)

    def use(self, feature: Callable[[SessionRecord], Feature]) -> Feature:
        """Return what this session can do with a feature: `session.use(Setups).save(...)`.

        A session has one of each. The four that every connection needs have the properties below.
        """
        if feature not in self._features:
            self._features[feature] = feature(self._record)
        made: Feature = self._features[feature]
        return made

    @property
    def lobby(self) -> Lobby:
        return self.use(Lobby)

    @property
    def account(self) -> Account:
        return self.use(Account)

    @property
    def history(self) -> History:
        return self.use(History)

    @property
    def notices(self) -> Inbox:
        return self.use(Inbox)

    @property
    def settings(self) -> Settings:
        return self.backend.settings

    @property
    def row(self) -> sessions.SessionRow:
        return self._record.row

    @property
    def state(self) -> SessionState:
        """Replaced, never changed, just before each SessionStateChanged."""
        return self._record.state

    @property
    def player(self) -> Player:
        return self._record.player

    @property
    def bot(self) -> bool:
        return self._record.bot

    @property
    def resume_code(self) -> str | None:
        """A guest's private code, as it is shown. None for an account."""
        return self._record.resume_code

    @property
    def end_reason(self) -> str | None:
        """None until the session has ended."""
        return self._record.end_reason

    @property
    def handles(self) -> dict[str, MatchHandle]:
        """The seats held, by match id."""
        return self._seating.handles

    @property
    def watching(self) -> dict[str, MatchHandle]:
        """The matches watched, by id."""
        return self._seating.watching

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

    def listen(self, listener: Callable[[SessionEvent], None]) -> None:
        """Send all events here, starting with any that came before the first listener."""
        self._listener = listener
        early, self._early_events = self._early_events, []
        for event in early:
            call_safely(listener, event)

    def notify(self, event: SessionEvent) -> None:
        if self._listener:
            call_safely(self._listener, event)
        elif self.end_reason is None or isinstance(event, SessionEnded):
            self._early_events.append(event)

    async def refresh(self) -> None:
        """Read the store now, without waiting for a notification. Raises Refusal if it is down."""
        await self._seating.refresh()

    def spawn(self, job: Coroutine[Any, Any, None]) -> None:
        """Run a front end's short job in the background. A Refusal is dropped."""
        self.backend.context.tasks.spawn(job)

    def end(self, reason: str, *, stopping: bool = False) -> None:
        """End the session, from either side. Only the first call counts."""
        if self.end_reason is not None:
            return
        self._record.end_reason = reason
        self.work.close()
        self._left_unfinished_match = any(handle.view.playing for handle in self.handles.values())
        # A guest's entry outlasts the server, but not their own leaving.
        self._left_entry = stopping and self._record.has_entry and self.player.guest
        self._seating.close_handles()
        pubsub = self.backend.context.pubsub
        pubsub.unsubscribe(player_topic(self.row.player_id), self._refresher.request)
        pubsub.unsubscribe(IDENTITIES, self._identity_changed)
        self._on_end(self.id)
        self.notify(SessionEnded(reason))
        # Without these reference cycles the connection's memory is freed at once.
        self._listener = self.lag.ping = None
        self._record.on_reading = None
        self._seating.listener = None

    def ssh_command(self, command: str = "", *, user: str = "play") -> str:
        """Return the line that reaches this server from where this client is."""
        return self.backend.ssh_command(command, user=user, via=self.visitor.connect_command)

    def link(self, command: str = "") -> str:
        """Return the same as an address for a browser. It is empty if the web is off."""
        via = connect_command_for(self.settings, self.visitor.connect_command)
        return via.link(self.settings, command)

    def own_way(self, command: str = "") -> str:
        """Return the link or the line, whichever this client uses."""
        return self.link(command) if self.visitor.in_browser else self.ssh_command(command)

    def invitations(self, command: str) -> list[str]:
        """Return what to send to others: the link, where the web is on, and the line."""
        return [each for each in (self.link(command), self.ssh_command(command)) if each]

    def goodbye_message(self) -> str:
        """Return why the session ended, and how to get back to an unfinished match or an entry."""
        reason = self.end_reason or ""
        in_match = self._left_unfinished_match or self.matches
        if not (in_match or self._left_entry) or reason == DISPLACED or self._lost_account:
            return reason
        words = ["plain"] if self.visitor.front is FrontEnd.PLAIN else []
        if self.resume_code:
            words += ["resume", self.resume_code]
        what = "your match" if in_match else "your competition"
        # An operator's reason may have no full stop.
        stop = "." if reason[-1:].isalnum() else ""
        return f"{reason}{stop} To get back to {what}: {self.own_way(' '.join(words))}"

    async def _offer_rematch(self, finished: Snapshot) -> bool:
        return await self._record.transact(
            lambda tx, txc: offer_rematch(tx, txc, self._record, finished)
        )

    def _identity_changed(self, player_id: int) -> None:
        if not player_id or player_id in self.state.named:
            self._refresher.request()

    def _seated(self, handle: MatchHandle) -> None:
        fields = {"player": self.player.name, "match": handle.id, "game": handle.view.game.game}
        log.info("seated", extra={"fields": {"address": self.visitor.address, **fields}})
        self.notify(MatchBegan(handle))

    def _displaced(self, handle: MatchHandle) -> None:
        self.notify(Displaced(handle))
        view = handle.view
        if not (self.bot or view.config.clock.slow or view.game.outcome):
            self.end(DISPLACED)

    def _adopt(self, reading: SessionReading) -> None:
        state = reading.state
        if reading.farewell:
            self._lost_account = reading.lost_account
            self.end(reading.farewell)
        elif state and state != self.state and self.end_reason is None:
            if state.player.id != self.row.player_id:
                self._switch_player(state.player.id)
            arrived = state.notices_since(self.state)
            self._record.state = state
            self.notify(SessionStateChanged())
            if arrived:
                self.notify(NoticesArrived(arrived))

    def _switch_player(self, player_id: int) -> None:
        self._seating.close_handles()
        pubsub = self.backend.context.pubsub
        pubsub.unsubscribe(player_topic(self.row.player_id), self._refresher.request)
        pubsub.subscribe(player_topic(player_id), self._refresher.request)
        self._record.switch_player(player_id)
