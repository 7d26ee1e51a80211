"""One server's share of the service: its sessions, its open matches and its store."""

import asyncio
import logging
import socket
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from random import Random, SystemRandom
from typing import TypeVar

from sshgame.ai import Pool
from sshgame.backend import codes, presence
from sshgame.backend.chat import ChatRateLimit
from sshgame.backend.clocks import USUAL_CLOCKS, TimeControl
from sshgame.backend.connect_command import ConnectCommand
from sshgame.backend.feed import LobbyFeed
from sshgame.backend.match_config import MatchConfig
from sshgame.backend.open_matches import OpenMatches
from sshgame.backend.player import Visitor
from sshgame.backend.playtime import PlayTime, SystemClock
from sshgame.backend.refusal import Refusal, RefusalCode, StoreAway, rules_errors_as_refusals
from sshgame.backend.scheduler import Scheduler
from sshgame.backend.session import Session
from sshgame.backend.session_events import Announcement, SessionEvent
from sshgame.backend.session_state import SessionState, read_session_state
from sshgame.backend.starting import LOBBY_LOCK, Moment
from sshgame.backend.tasks import Refresher, Tasks
from sshgame.backend.throttle import RateLimiter, address_group
from sshgame.config import Settings
from sshgame.games import GAMES, AnyGame, find_game
from sshgame.store import DatabaseUnavailable, Store, Transaction
from sshgame.store.pubsub import NOTICES
from sshgame.store.queries import match_lists, players, service, sessions
from sshgame.store.queries.matches import MatchRow

log = logging.getLogger(__name__)

T = TypeVar("T")

SERVER_RESTARTING = "The server is restarting. Your match is safe."
SERVER_FULL = "The server is full just now. Please try again in a few minutes."


class Backend:
    """The caller opens the store and the pool, and closes them after `close`."""

    def __init__(
        self,
        store: Store,
        pool: Pool,
        settings: Settings,
        *,
        system_clock: SystemClock | None = None,
        random: Random | None = None,
    ) -> None:
        self.store = store
        self.pool = pool
        self.settings = settings
        """Replace it to reload. It holds the real port, where 0 was asked for."""
        self.system_clock = system_clock or SystemClock()
        # Set-ups are shown after a match, and must not let anyone foresee the next.
        self.random = random or SystemRandom()
        self.server_id = codes.new_id()
        self.site = socket.gethostname()
        """Shared by the workers of one `serve`, which are drained together."""
        self.sessions: dict[int, Session] = {}
        self.tasks = Tasks()
        self.time = PlayTime(self.system_clock)
        self.matches = OpenMatches(self)
        self.lobby_feed = LobbyFeed(self)
        self.scheduler = Scheduler(self)
        self.chat_rate = ChatRateLimit()
        self.on_move: Callable[[float], None] = lambda seconds: None
        """Told how long each move took to store and announce."""
        self._wrong_codes = RateLimiter(60)
        self._new_accounts = RateLimiter(3600)
        self._notices = Refresher(self.tasks, self._read_notices)
        self._departing: set[int] = set()
        self._last_notice = 0
        self._ticking = Tasks()
        self._closing = False

    async def start(self, *, ticking: bool = True) -> None:
        """Without `ticking`, the caller runs `upkeep.tick()`."""
        await self.scheduler.beat()
        self._last_notice = await self.read(service.last_notice)
        self.store.pubsub.subscribe(NOTICES, self._notices.request)
        if ticking:
            self._ticking.spawn(self.scheduler.run())

    def end_sessions(self, reason: str = SERVER_RESTARTING) -> None:
        """The first step of stopping: tell everyone, and let nobody else in."""
        self._closing = True
        for session in tuple(self.sessions.values()):
            session.end(reason)

    async def close(self) -> None:
        self.end_sessions()
        await self._ticking.cancel()
        await self.tasks.cancel()
        self.store.pubsub.unsubscribe(NOTICES, self._notices.request)
        # If this fails, the next server to beat does it.
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(3):
                await self.matches.save_notes()
                await self.scheduler.beat()
                await self.write(lambda tx: service.expire_server(tx, self.server_id))
                await self.scheduler.retire(self.server_id)
        await self.tasks.cancel()

    async def beat(self) -> None:
        """Tell the store now that this server is alive. Raises Refusal if that cannot be saved."""
        await self.scheduler.beat()

    @property
    def database_available(self) -> bool:
        return self.scheduler.available

    @property
    def games(self) -> list[AnyGame]:
        """Those offered here."""
        return [GAMES[name] for name in self.settings.games or GAMES]

    @property
    def time_controls(self) -> list[TimeControl]:
        """Those to show in a menu."""
        return [TimeControl.parse(clock) for clock in self.settings.clocks or USUAL_CLOCKS]

    def match_config(
        self, game: str, options: Mapping[str, object] | None = None, clock: str | None = None
    ) -> MatchConfig:
        """Check what was asked for, as it was typed, and fill in the defaults."""
        with rules_errors_as_refusals():
            rules = find_game(game)
            filled = rules.fill_options(options or {})
        if rules not in self.games:
            raise Refusal(RefusalCode.FORBIDDEN, f"{rules.title} is not offered on this server.")
        control = TimeControl.parse(rules.default_clock if clock is None else clock)
        if self.settings.clocks and control not in self.time_controls:
            if clock is not None:
                offered = ", ".join(map(str, self.time_controls))
                raise Refusal(RefusalCode.FORBIDDEN, f"The clocks on this server are {offered}.")
            control = self.time_controls[0]
        return MatchConfig(rules, filled, control)

    def ssh_command(
        self, command: str = "", *, user: str = "play", via: ConnectCommand | None = None
    ) -> str:
        """The line that reaches this server, to run `command` in a terminal."""
        settings = self.settings
        listening = settings.host not in ("", "0.0.0.0", "::")
        own_name = settings.host if listening else socket.gethostname()
        host, port, account = via or ConnectCommand(own_name, settings.port)
        connect_command = ConnectCommand(
            settings.public_host or host, settings.public_port or port, account
        )
        return connect_command.ssh_line(command, user)

    async def enter(self, visitor: Visitor) -> Session:
        """Refused for a ban, a limit, or a wrong resume code. The caller must `end` the session."""
        # Shielded, or a caller cancelled at the wrong moment would leave a ghost in the store.
        entering = asyncio.ensure_future(self._enter(visitor))
        try:
            return await asyncio.shield(entering)
        except asyncio.CancelledError:
            entering.add_done_callback(_end_unwanted)
            raise

    async def _enter(self, visitor: Visitor) -> Session:
        if self._closing:
            raise Refusal(RefusalCode.LIMIT, SERVER_RESTARTING)
        if visitor.key is None and not self.settings.guests:
            raise Refusal(
                RefusalCode.FORBIDDEN, "This server needs an SSH key. Make one with ssh-keygen."
            )
        moment = await self.moment()
        code = codes.read_code(visitor.resume_code or codes.new_code(codes.RESUME))
        group, limit = self._group(visitor.address), self.settings.limits.new_accounts_per_hour
        # Counted in advance, or many logins at once would all pass.
        may_sign_up = self._new_accounts.take(group, limit, self.system_clock.monotonic())
        session_id, signed_up = codes.new_id(), False
        try:
            with self.guessing(visitor.address, counts=visitor.resume_code is not None):
                row, state, signed_up = await self.write(
                    lambda tx: self._admit(tx, moment, session_id, visitor, code, may_sign_up)
                )
        except StoreAway:
            if self.store.shared:
                # It may have been stored, with only the answer lost.
                self._depart(session_id)
            raise
        finally:
            if may_sign_up and not signed_up:
                self._new_accounts.give_back(group)
        shown = codes.show_code(code) if state.player.guest else None
        session = self.sessions[row.id] = Session(self, row, visitor, state, shown)
        self.scheduler.wake()
        if self._closing:
            session.end(SERVER_RESTARTING)
        return session

    def _admit(
        self,
        tx: Transaction,
        moment: Moment,
        session_id: int,
        visitor: Visitor,
        code: str,
        may_sign_up: bool,
    ) -> tuple[sessions.SessionRow, SessionState, bool]:
        # Another server may be banning or erasing this player, or signing up the same key.
        tx.lock(LOBBY_LOCK)
        wall = self.system_clock.wall(tx)
        known = presence.known_player(tx, visitor)
        presence.refuse_banned(tx, visitor, known.id if known else 0, wall)
        if visitor.only_to_resume:
            unfinished = match_lists.unfinished_of(tx, known.id) if known else []
            if all(TimeControl.parse(listed.header.clock).slow for listed in unfinished):
                raise Refusal(RefusalCode.LIMIT, SERVER_FULL)
        signing_up = known is None and visitor.key is not None
        if signing_up and not may_sign_up:
            raise Refusal(
                RefusalCode.LIMIT, "Too many new accounts from your address. Log in as guest."
            )
        player = known or presence.new_player(tx, moment, visitor, code)
        address = visitor.address if moment.settings.keep_addresses_days else None
        players.note_visit(tx, player.id, wall, address)
        row = sessions.SessionRow(
            *(session_id, self.server_id, player.id, visitor.front.value, visitor.address),
            fingerprint=visitor.key.fingerprint if visitor.key else None,
            began_at=wall,
        )
        sessions.add(tx, row)
        state = read_session_state(tx, row.id)
        assert isinstance(state, SessionState)
        return row, state, signing_up

    # The rest is for the other parts of play/.

    async def read(self, work: Callable[[Transaction], T]) -> T:
        try:
            return await self.store.read(work)
        except DatabaseUnavailable as error:
            self.scheduler.reading_failed()
            raise StoreAway from error

    async def write(self, work: Callable[[Transaction], T]) -> T:
        try:
            return await self.store.write(work)
        except DatabaseUnavailable as error:
            self.scheduler.writing_failed(error)
            raise StoreAway from error

    async def moment(self) -> Moment:
        if not self.time.running:
            await self.scheduler.start_time()
        return Moment(
            self.time.now(), self.settings, self.system_clock, self.random, self._departing
        )

    def _group(self, address: str) -> str | None:
        return address_group(address, self.settings.limits.exempt_addresses)

    @contextmanager
    def guessing(self, address: str, *, counts: bool = True) -> Iterator[None]:
        """Wrap a use of a code: too many that are not found stop the address for a while."""
        group = self._group(address) if counts else None
        limit = self.settings.limits.wrong_codes_per_minute
        if not self._wrong_codes.take(group, limit, self.system_clock.monotonic()):
            raise Refusal(
                RefusalCode.LIMIT, "Too many wrong codes from your address. Wait a minute."
            )
        try:
            yield
        except Refusal as refusal:
            if refusal.code is not RefusalCode.NOT_FOUND:
                self._wrong_codes.give_back(group)
            elif counts:
                log.warning("wrong_code", extra={"fields": {"address": address}})
            raise
        self._wrong_codes.give_back(group)

    def broadcast(self, news: SessionEvent) -> None:
        for session in tuple(self.sessions.values()):
            session.notify(news)

    def session_ended(self, session: Session) -> None:
        del self.sessions[session.id]
        # When closing, they are retired together.
        if not self._closing:
            self._depart(session.id)

    def _depart(self, session_id: int) -> None:
        async def depart() -> None:
            now = (await self.moment()).play_time
            await self.write(lambda tx: presence.depart(tx, session_id, now))
            self._departing.discard(session_id)

        self._departing.add(session_id)
        self.scheduler.insist(depart)

    def match_ended(self, header: MatchRow) -> None:
        fields = {"match": header.id, "game": header.game, "reason": header.reason}
        log.info("match_ended", extra={"fields": fields})

    async def _read_notices(self) -> None:
        last = self._last_notice
        for number, text in (await self.read(lambda tx: service.notices_after(tx, last))).items():
            self._last_notice = number
            self.broadcast(Announcement(text))


def _end_unwanted(entering: "asyncio.Future[Session]") -> None:
    if not entering.cancelled() and entering.exception() is None:
        entering.result().end("The connection was lost.")
