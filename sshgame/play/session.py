"""One connection's standing in the hall."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from sshgame.play import presence
from sshgame.play.account import Account
from sshgame.play.archive import Archive
from sshgame.play.desk import Desk, read_desk
from sshgame.play.listings import Listing, Seek
from sshgame.play.live import LiveMatch
from sshgame.play.lobby import Lobby
from sshgame.play.news import DeskChanged, Displaced, Ended, MatchBegan, News
from sshgame.play.player import Front, Player, Visitor
from sshgame.play.refusal import Code, Refusal, StoreAway
from sshgame.play.snapshot import Snapshot
from sshgame.play.starting import LOBBY_LOCK, Moment
from sshgame.play.table import Table
from sshgame.play.tasks import Refresher, call_safely
from sshgame.store import Transaction, sessions
from sshgame.store.hints import player_topic

if TYPE_CHECKING:
    from sshgame.config import Settings
    from sshgame.play.hall import Hall

T = TypeVar("T")

DISPLACED = "You connected from somewhere else, and your match went with you."


class Session:
    def __init__(
        self, hall: "Hall", row: sessions.SessionRow, visitor: Visitor, desk: Desk, code: str | None
    ) -> None:
        self.hall = hall
        self.id = row.id
        self.row = row
        self.visitor = visitor
        self.desk = desk
        self.resume_code = code
        """A guest's private code, as it is shown. None for an account."""
        self.tables: dict[str, Table] = {}
        """The seats held, by match."""
        self.watching: dict[str, Table] = {}
        self.end_reason: str | None = None
        self._listener: Callable[[News], None] | None = None
        self._early_news: list[News] = []
        self._leaving: set[str] = set()
        self._desk_lock = asyncio.Lock()
        self._refresher: Refresher | None = Refresher(hall.tasks, self.refresh)
        self._left_a_match = False
        hall.store.hints.subscribe(player_topic(row.player_id), self._hinted)

    @property
    def settings(self) -> "Settings":
        return self.hall.settings

    @property
    def player(self) -> Player:
        return self.desk.player

    @property
    def bot(self) -> bool:
        return self.visitor.front is Front.API

    @property
    def seeks(self) -> tuple[Seek, ...]:
        """This session's seeks, rooms and challenges, and the player's for slow games."""
        return tuple(s for s in self.desk.seeks if s.session_id == self.id or s.terms.clock.slow)

    @property
    def challenges(self) -> tuple[Seek, ...]:
        """From others, to this player."""
        return self.desk.challenges

    @property
    def matches(self) -> tuple[Listing, ...]:
        """Unfinished matches, "your move" first. Whose move it is stays current in slow games."""
        return self.desk.matches

    @property
    def live_match(self) -> Listing | None:
        """The match to go straight back to: against a person before a computer, then the newest."""
        live = [match for match in self.matches if not match.terms.clock.slow]
        return max(live, key=lambda m: (not m.opponent.computer, m.began_at), default=None)

    @property
    def lobby(self) -> Lobby:
        return Lobby(self)

    @property
    def account(self) -> Account:
        return Account(self)

    @property
    def archive(self) -> Archive:
        return Archive(self)

    def listen(self, listener: Callable[[News], None]) -> None:
        """News from before the first listener is kept for it."""
        self._listener = listener
        early, self._early_news = self._early_news, []
        for news in early:
            call_safely(listener, news)

    def tell(self, news: News) -> None:
        if self._listener:
            call_safely(self._listener, news)
        elif self.end_reason is None or isinstance(news, Ended):
            self._early_news.append(news)

    def end(self, reason: str) -> None:
        """End the session, from either side. Only the first call counts."""
        if self.end_reason is not None:
            return
        self.end_reason = reason
        self._left_a_match = any(not table.view.game.outcome for table in self.tables.values())
        self._close_tables()
        self.hall.store.hints.unsubscribe(player_topic(self.row.player_id), self._hinted)
        self.hall.session_ended(self)
        self.tell(Ended(reason))
        # Without these cycles the connection's memory is freed at once.
        self._listener = self._refresher = None

    def ssh_command(self, command: str = "", *, user: str = "play") -> str:
        """The line that reaches this server from where this client is."""
        return self.hall.ssh_command(command, user=user, reached=self.visitor.reached)

    def parting_line(self) -> str:
        """Why the session ended, and how to get back to an unfinished match."""
        reason = self.end_reason or ""
        if not (self._left_a_match or self.matches) or reason == DISPLACED:
            return reason
        words = ["plain"] if self.visitor.front is Front.PLAIN else []
        if self.resume_code:
            words += ["resume", self.resume_code]
        return f"{reason} To get back to your match: {self.ssh_command(' '.join(words))}"

    # The rest is for the other parts of play/.

    async def transact(self, work: Callable[[Transaction, Moment], T]) -> T:
        """Run under the lobby lock, and bring the desk up to date in the same transaction."""
        async with self._desk_lock:
            moment = await self.hall.moment()

            def run(tx: Transaction) -> tuple[T, Desk | str | None]:
                tx.lock(LOBBY_LOCK)
                row = sessions.by_id(tx, self.id)
                if row is None:
                    raise StoreAway
                if row.farewell:
                    raise Refusal(Code.FORBIDDEN, row.farewell)
                return work(tx, moment), read_desk(tx, self.id)

            result, desk = await self.hall.write(run)
            self._adopt(desk)
            return result

    def _hinted(self, _version: int) -> None:
        if self._refresher:
            self._refresher.request()

    async def refresh(self) -> None:
        """Read the desk, and sit down at any seat that the store has given to this session."""
        async with self._desk_lock:
            self._adopt(await self.hall.read(partial(read_desk, session_id=self.id)))
            for match_id in self.desk.held:
                if match_id not in self.tables and match_id not in self._leaving:
                    async with self.hall.matches.open(match_id) as live:
                        self._sit(live)

    def _adopt(self, desk: Desk | str | None) -> None:
        if isinstance(desk, str):
            self.end(desk)
        elif desk and desk != self.desk and self.end_reason is None:
            if desk.player.id != self.row.player_id:
                self._become(desk.player)
            self.desk = desk
            self.tell(DeskChanged())

    def _become(self, player: Player) -> None:
        self._close_tables()
        hints = self.hall.store.hints
        hints.unsubscribe(player_topic(self.row.player_id), self._hinted)
        hints.subscribe(player_topic(player.id), self._hinted)
        self.row = self.row._replace(player_id=player.id)

    def _close_tables(self) -> None:
        for table in (*self.tables.values(), *self.watching.values()):
            table.close()
        self.tables, self.watching = {}, {}

    def _sit(self, live: LiveMatch) -> Table | None:
        seat = next((row.seat for row in live.snapshot.seats if row.session_id == self.id), None)
        if seat is None or self.end_reason is not None:
            return None
        if live.id not in self.tables:
            self.tables[live.id] = Table(self, live, seat)
        table = self.tables[live.id]
        self.tell(MatchBegan(table))
        return table

    async def take_seat(self, match_id: str) -> Table:
        async with self._desk_lock, self.hall.matches.open(match_id) as live:
            self._leaving.discard(live.id)
            await live.change(lambda snapshot, _now: self._seated(snapshot))
            table = self._sit(live)
        if self.end_reason is not None:
            # It ended while the seat was being stored, perhaps after its seats were given up.
            self._vacate(live.id)
        if table is None:
            raise Refusal(Code.FORBIDDEN, "This connection no longer holds that seat.")
        return table

    def _seated(self, snapshot: Snapshot) -> Snapshot:
        row = next((row for row in snapshot.seats if row.player_id == self.player.id), None)
        if row is None:
            raise Refusal(Code.FORBIDDEN, "That match is someone else's.")
        if row.session_id == self.id:
            return snapshot
        bot = int(row.bot or (self.bot and not snapshot.match.outcome))
        return snapshot.with_seat(row.seat, session_id=self.id, left_time=None, bot=bot)

    def retake(self, live: LiveMatch, table: Table) -> None:
        """The seat was emptied under us, by servers that took this one for dead."""

        def decide(snapshot: Snapshot, _now: float) -> Snapshot:
            vacant = table.seat is not None and snapshot.seats[table.seat].session_id is None
            return self._seated(snapshot) if vacant and not table.closed else snapshot

        async def retake() -> None:
            await live.change(decide)
            if table.closed and live.id not in self.tables:
                self._vacate(live.id)

        self.hall.upkeep.insist(retake)

    def displaced(self, table: Table) -> None:
        table.close()
        del self.tables[table.id]
        self.tell(Displaced(table))
        view = table.view
        if not (self.bot or view.terms.clock.slow or view.game.outcome):
            self.end(DISPLACED)

    def left(self, table: Table) -> None:
        if table.seat is None:
            del self.watching[table.id]
        else:
            del self.tables[table.id]
            self._vacate(table.id)

    def _vacate(self, match_id: str) -> None:
        self._leaving.add(match_id)

        async def vacate() -> None:
            async with self._desk_lock:
                if match_id in self._leaving:
                    now = (await self.hall.moment()).play_time
                    await self.hall.write(lambda tx: presence.vacate(tx, match_id, self.id, now))
                    self._leaving.discard(match_id)

        self.hall.upkeep.insist(vacate)
