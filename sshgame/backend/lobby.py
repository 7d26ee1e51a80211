"""The ways in which a session comes to a match. Each seat arrives as the news MatchBegan."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sshgame.ai import LEVELS
from sshgame.backend import codes, pairing
from sshgame.backend.handle import MatchHandle
from sshgame.backend.listings import MatchSummary, Seek, SeekKind
from sshgame.backend.match_config import MatchConfig, stored_config
from sshgame.backend.names import name_key
from sshgame.backend.refusal import Refusal, RefusalCode
from sshgame.backend.starting import (
    Entrant,
    Moment,
    Origin,
    draw_lots,
    has_room_for_a_match,
    rating_of,
    require_may_begin,
    start_match,
    withdraw_live_seeks,
)
from sshgame.store import Transaction
from sshgame.store.queries import matches, players, seeks, sessions
from sshgame.store.queries.seeks import SeekRow

if TYPE_CHECKING:
    from sshgame.backend.session import Session

MOST_WATCHED = 8
PLAY_YOURSELF_HINT = "To play yourself from a second terminal, log in there as guest."


class Lobby:
    """A session waits for one live match at a time: a new seek, room or challenge replaces it."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        self._backend = session.backend

    @property
    def open_seeks(self) -> list[Seek]:
        """Others' quick seeks that this session could `accept`. The feed says when to look."""
        session = self._session
        return [
            seek
            for seek in self._backend.lobby_feed.seeks
            if seek.seeker.player_id != session.player.id
            and seek.seeker.player_id not in session.state.kept_apart_from
            and (seek.seeker.bot or seek.allow_bots or not session.bot)
            and (session.bot or session.player.preferences.allow_bots or not seek.seeker.bot)
        ]

    @property
    def live_matches(self) -> list[MatchSummary]:
        """Public matches to watch, those between people first."""
        return list(self._backend.lobby_feed.matches)

    @property
    def suggested_config(self) -> MatchConfig:
        """What Enter alone should seek: whatever someone is waiting for, or the first game."""
        live = (seek.config for seek in self.open_seeks if not seek.config.clock.slow)
        return next(live, None) or self._backend.match_config(self._backend.games[0].name)

    @property
    def waiting_for_self(self) -> bool:
        """Another connection with the same key is waiting too. Show SELF_HINT."""
        session = self._session
        return any(
            seek.session_id not in (None, session.id) and not seek.config.clock.slow
            for seek in session.state.seeks
        )

    async def seek(self, config: MatchConfig) -> Seek:
        """Ask for a quick match. MatchBegan follows, never before this has returned."""

        def work(tx: Transaction, moment: Moment) -> SeekRow:
            seek = self._post(tx, moment, self._row(tx, moment, SeekKind.QUICK, config))
            if partner := pairing.find_partner(tx, moment, seek):
                pairing.pair(tx, moment, partner, seek)
            return seek

        return Seek.of(await self._session.transact(work))

    async def host(self, config: MatchConfig) -> Seek:
        """Open a private room. `hall.ssh_command(f"join {seek.code}")` is the line to send."""

        def work(tx: Transaction, moment: Moment) -> SeekRow:
            code = codes.new_code(codes.ROOM)
            while seeks.by_code(tx, code) or matches.id_for_code(tx, code):
                code = codes.new_code(codes.ROOM)
            room = self._row(tx, moment, SeekKind.ROOM, config)._replace(code=code)
            return self._post(tx, moment, room)

        return Seek.of(await self._session.transact(work))

    async def challenge(self, name: str, config: MatchConfig) -> Seek:
        def work(tx: Transaction, moment: Moment) -> SeekRow:
            target = players.by_name_key(tx, name_key(name))
            if target is None:
                raise Refusal(
                    RefusalCode.NOT_FOUND, "No account has that name. A guest needs a room code."
                )
            own = self._row(tx, moment, SeekKind.CHALLENGE, config)
            if target.id == own.player_id:
                raise Refusal(RefusalCode.ILLEGAL, f"That is your own name. {PLAY_YOURSELF_HINT}")
            if target.id in players.kept_apart_from(tx, own.player_id):
                raise Refusal(RefusalCode.FORBIDDEN, f"{target.name} cannot be challenged.")
            if not (config.clock.slow or sessions.of_player(tx, target.id)):
                raise Refusal(
                    RefusalCode.NOT_FOUND, f"{target.name} is not here now. Try a slow game."
                )
            return self._post(
                tx, moment, own._replace(target_id=target.id, target_name=target.name)
            )

        return Seek.of(await self._session.transact(work))

    async def cancel(self, seek_id: int | None = None) -> bool:
        """Withdraw a seek, or decline a challenge. By default, the session's latest seek.

        False if it was no longer there, perhaps because its match has just begun.
        """
        session = self._session

        def work(tx: Transaction, _moment: Moment) -> bool:
            if seek_id is None:
                own = seeks.of_session(tx, session.id)
                seek = max(own, key=lambda row: (not row.lasting, row.began_time), default=None)
            else:
                seek = seeks.by_id(tx, seek_id)
            if seek is None or session.player.id not in (seek.player_id, seek.target_id):
                return False
            seeks.remove(tx, seek)
            return True

        return await session.transact(work)

    async def join(self, code: str) -> MatchHandle:
        def find(tx: Transaction) -> SeekRow:
            if room := seeks.by_code(tx, codes.read_code(code)):
                return room
            if matches.id_for_code(tx, codes.read_code(code)):
                raise Refusal(
                    RefusalCode.NOT_FOUND, "That room code is already used. Ask for a new one."
                )
            raise Refusal(RefusalCode.NOT_FOUND, "No room has that code. It may have been closed.")

        with self._backend.guessing(self._session.visitor.address):
            return await self._meet(find)

    async def accept(self, seek_id: int) -> MatchHandle:
        """Take up one of `open_seeks`, or one of the session's `challenges`."""

        def find(tx: Transaction) -> SeekRow:
            seek = seeks.by_id(tx, seek_id)
            if seek and (seek.kind == SeekKind.QUICK or seek.target_id == self._session.player.id):
                return seek
            raise Refusal(RefusalCode.NOT_FOUND, "They are no longer waiting.")

        return await self._meet(find)

    async def play_computer(self, config: MatchConfig, level: str) -> MatchHandle:
        """A seek that is waiting goes on waiting."""
        session, level = self._session, level.strip().lower()
        if level not in LEVELS:
            raise Refusal(RefusalCode.MALFORMED, f"The levels are {', '.join(LEVELS)}.")

        def work(tx: Transaction, moment: Moment) -> str:
            require_may_begin(tx, moment, session.player.id)
            person = Entrant(session.player.id, session.id, session.bot)
            seated = draw_lots(moment, person, Entrant(computer=level))
            return start_match(tx, moment, config, seated, Origin.COMPUTER)

        return await self._arrive(await session.transact(work))

    async def resume(self, match_id: str) -> MatchHandle:
        """Take one's own seat, from an older connection if need be."""
        return await self._session.take_seat(match_id)

    async def watch(self, match_id: str | None = None, *, code: str | None = None) -> MatchHandle:
        """Watch a public match, or a private one by its room's code. This brings no news."""
        session = self._session
        if code is not None:
            match_id = await session.history.match_for_code(code)
        async with self._backend.matches.open(match_id or "") as live:
            own = any(seat.player_id == session.player.id for seat in live.snapshot.seats)
            if live.snapshot.header.code and code is None and not own:
                raise Refusal(
                    RefusalCode.FORBIDDEN, "That match is private. Watch it with its room code."
                )
            if session.end_reason is not None:
                raise Refusal(RefusalCode.FORBIDDEN, session.end_reason)
            if live.id not in session.watching:
                if len(session.watching) >= MOST_WATCHED:
                    raise Refusal(
                        RefusalCode.LIMIT, f"A connection may watch {MOST_WATCHED} matches."
                    )
                session.watching[live.id] = MatchHandle(session, live, None)
            return session.watching[live.id]

    def _row(self, tx: Transaction, moment: Moment, kind: SeekKind, config: MatchConfig) -> SeekRow:
        session, player = self._session, self._session.player
        require_may_begin(tx, moment, player.id)
        rating = rating_of(tx, player.id, config.game.name)
        # Few guests come back, so their seeks would pair others with nobody.
        lasting = config.clock.slow and not player.guest
        return SeekRow(
            *(codes.new_id(), kind.value, player.id, session.id, int(lasting), *config.stored()),
            code=None,
            target_id=None,
            bot=int(session.bot),
            allow_bots=int(player.preferences.allow_bots),
            rating=rating.rating if rating else None,
            deviation=rating.deviation if rating else None,
            began_time=moment.play_time,
            name=player.name,
        )

    def _post(self, tx: Transaction, moment: Moment, seek: SeekRow) -> SeekRow:
        if not seek.lasting:
            withdraw_live_seeks(tx, self._session.id)
        most = moment.settings.limits.rooms_per_player
        if sum(s.player_id == seek.player_id for s in seeks.involving(tx, seek.player_id)) >= most:
            raise Refusal(
                RefusalCode.LIMIT, f"A player may have {most} seeks and rooms. Cancel one first."
            )
        seeks.add(tx, seek)
        return seek

    async def _meet(self, find: Callable[[Transaction], SeekRow]) -> MatchHandle:
        def work(tx: Transaction, moment: Moment) -> str:
            seek = find(tx)
            if moment.has_gone(seek):
                raise Refusal(RefusalCode.NOT_FOUND, "They are no longer waiting.")
            config = stored_config(seek.game, seek.options, seek.clock)
            own = self._row(tx, moment, SeekKind(seek.kind), config)
            if seek.player_id == own.player_id:
                raise Refusal(
                    RefusalCode.ILLEGAL, f"You cannot play yourself. {PLAY_YOURSELF_HINT}"
                )
            if seek.player_id in players.kept_apart_from(tx, own.player_id):
                raise Refusal(RefusalCode.FORBIDDEN, "You cannot be paired with that player.")
            if seek.kind == SeekKind.QUICK and not pairing.welcomes(seek, own):
                raise Refusal(RefusalCode.FORBIDDEN, "That player does not play bots.")
            if not has_room_for_a_match(tx, moment, seek.player_id):
                raise Refusal(RefusalCode.LIMIT, "That player has too many unfinished matches.")
            require_may_begin(tx, moment, seek.player_id)
            return pairing.pair(tx, moment, seek, own)

        return await self._arrive(await self._session.transact(work))

    async def _arrive(self, match_id: str) -> MatchHandle:
        await self._session.refresh()
        if handle := self._session.handles.get(match_id):
            return handle
        raise Refusal(RefusalCode.FORBIDDEN, "This connection no longer holds that seat.")
