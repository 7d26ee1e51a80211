"""The ways in which a session comes to a match. Each seat also arrives as the event MatchBegan."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from sshgame.ai import LEVELS
from sshgame.backend.accounts.names import name_key
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.wrong_codes import code_attempt
from sshgame.backend.lobby import pairing, queries
from sshgame.backend.lobby.challenges import CHALLENGES, post_challenge
from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.backend.lobby.offered_games import offered_games, read_match_config
from sshgame.backend.lobby.queries import SeekRow
from sshgame.backend.lobby.rooms import (
    RatedRoom,
    find_open_room,
    find_own_match,
    find_room_match,
    post_room,
    return_to_room,
)
from sshgame.backend.lobby.seeks import (
    NO_LONGER_WAITING,
    Seek,
    SeekKind,
    cancel_seek,
    new_seek,
    post_seek,
)
from sshgame.backend.match.create import (
    MatchOrigin,
    NewSeat,
    asking_for_match,
    check_may_begin,
    create_match,
    shuffle_seats,
)
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.match.seating import Seated
from sshgame.backend.rating.conduct import check_no_wait
from sshgame.store import Transaction

T = TypeVar("T")


class Seeker(Seated, Protocol):
    @property
    def seeks(self) -> tuple[Seek, ...]:
        """The player's, from all their connections."""


class Lobby:
    """A session waits for one live match at a time: a new seek, room or challenge replaces it.

    Whatever leads to a new match raises Refusal while the server is draining, and for a player
    with too many seeks or unfinished matches.
    """

    def __init__(self, caller: Seeker) -> None:
        self._context = caller.context
        self._caller = caller
        self._seating = caller.seating
        self._feed = caller.context.shared(LobbyFeed)

    @property
    def open_seeks(self) -> list[Seek]:
        """Others' quick seeks that this session could `accept`. The feed says when they change."""
        return [seek for seek in self._feed.seeks if pairing.could_accept(self._caller, seek)]

    @property
    def live_matches(self) -> list[MatchSummary]:
        """Public matches to watch, those between people first."""
        viewer = self._caller.viewer
        return [
            match
            for match in self._feed.matches
            if viewer.sees(*(player.player_id for player in match.players))
        ]

    @property
    def suggested_config(self) -> MatchConfig:
        """What Enter alone should seek: whatever someone is waiting for, or the first game."""
        for seek in self.open_seeks:
            if not seek.config.clock.slow:
                return seek.config
        settings = self._context.settings
        return read_match_config(settings, offered_games(settings)[0].name, None, None)

    @property
    def waiting_for_self(self) -> bool:
        """Another connection with the same key is waiting too. Show PLAY_YOURSELF_HINT."""
        return any(
            seek.session_id not in (None, self._caller.id) and not seek.config.clock.slow
            for seek in self._caller.seeks
        )

    async def seek(self, config: MatchConfig, *, rated: bool = True) -> Seek:
        """Ask for a quick match, and return the seek. MatchBegan never comes before the return."""

        def work(tx: Transaction, txc: TransactionContext) -> SeekRow:
            seek = new_seek(tx, txc, self._caller, SeekKind.QUICK, config, rated=rated)
            post_seek(tx, txc, seek)
            pairing.pair_if_possible(tx, txc, seek)
            return seek

        return Seek.of(await self._ask(work))

    async def host(self, config: MatchConfig, *, rated: bool = False) -> Seek:
        """Return a private room. `session.ssh_command(f"join {seek.code}")` is the line to send."""
        caller = self._caller
        row = await self._ask(lambda tx, txc: post_room(tx, txc, caller, config, rated=rated))
        return Seek.of(row)

    async def return_to_room(self) -> None:
        """Take the player's live room, if they have one, from any older connection."""
        caller = self._caller
        if any(seek.code and not seek.lasting for seek in caller.seeks):
            await caller.transact(lambda tx, txc: return_to_room(tx, txc, caller))

    async def challenge(self, name: str, config: MatchConfig, *, rated: bool = False) -> Seek:
        """Return the challenge.

        Raises Refusal if the player is unknown, blocked, offline, or challenged too often.
        """
        caller = self._caller
        # The hash is kept, since what was typed may be long.
        with self._context.quotas.spend(CHALLENGES, caller.work.owner, hash(name_key(name))):
            row = await self._ask(
                lambda tx, txc: post_challenge(tx, txc, caller, name, config, rated=rated)
            )
        return Seek.of(row)

    async def cancel(self, seek_id: int | None = None) -> bool:
        """Withdraw a seek, or decline a challenge. By default, the session's latest seek.

        Return False if it was no longer there, perhaps because its match has just begun.
        """
        return await self._caller.transact(
            lambda tx, txc: cancel_seek(tx, txc, self._caller, seek_id)
        )

    async def join(self, code: str, *, even_if_rated: bool = False) -> MatchHandle:
        """Enter a private room, and return the seat. Raises Refusal for a wrong or used code.

        A person who follows the invitation again goes back to their unfinished match.
        For a rated room it raises RatedRoom: show that, and on a yes come with `even_if_rated`.
        """

        def work(tx: Transaction, txc: TransactionContext) -> str:
            room, player = find_open_room(tx, txc, code), self._caller.player
            if room.rated and not (even_if_rated or player.guest or room.player_id == player.id):
                raise RatedRoom(Seek.of(room))
            return pairing.accept_seek(tx, txc, self._caller, room)

        caller = self._caller
        try:
            with code_attempt(self._context, caller.visitor.address):
                return await self._begin_match(work)
        except Refusal as refusal:
            if caller.bot or refusal.code is not RefusalCode.NOT_FOUND:
                raise
            # The wrong code has been counted by now, even if this is refused too.
            own = await caller.work.look_up(lambda tx: find_own_match(tx, code, caller.player.id))
            if own is None:
                raise
        return await self.resume(own)

    async def accept(self, seek_id: int) -> MatchHandle:
        """Take up one of `open_seeks` or of the session's `challenges`, and return the seat.

        Raises Refusal if it has gone.
        """

        def work(tx: Transaction, txc: TransactionContext) -> str:
            seek = queries.by_id(tx, seek_id)
            if seek and (seek.kind == SeekKind.QUICK or seek.target_id == self._caller.player.id):
                return pairing.accept_seek(tx, txc, self._caller, seek)
            raise Refusal(RefusalCode.NOT_FOUND, NO_LONGER_WAITING)

        return await self._begin_match(work)

    async def play_computer(
        self, config: MatchConfig, level: str, *, rated: bool = False
    ) -> MatchHandle:
        """Return the seat. Any seek goes on waiting. Raises Refusal for an unknown level.

        Only a bot may have it `rated`, against the level's fixed rating.
        """
        caller = self._caller
        level = level.strip().lower()
        if level not in LEVELS:
            raise Refusal(RefusalCode.MALFORMED, f"The levels are {', '.join(LEVELS)}.")
        if rated and not (caller.bot and config.clock.timed):
            raise Refusal(
                RefusalCode.FORBIDDEN, "Only a bot is rated against the computer, and with a clock."
            )

        def work(tx: Transaction, txc: TransactionContext) -> str:
            check_may_begin(tx, txc, caller.player.id)
            if rated:
                check_no_wait(tx, caller.player.id, txc.play_time)
            person = NewSeat(caller.player.id, caller.id, caller.bot)
            seated = shuffle_seats(txc, person, NewSeat(computer=level))
            return create_match(tx, txc, config, seated, MatchOrigin.COMPUTER, rated=rated)

        return await self._begin_match(work)

    async def resume(self, match_id: str) -> MatchHandle:
        """Return one's own seat, taken from any older connection. Raises Refusal if none."""
        return await self._seating.take_seat(match_id)

    async def watch(self, match_id: str | None = None, *, code: str | None = None) -> MatchHandle:
        """Return a spectator's handle: of a public match by id, or a private one by room code.

        No event follows. Raises Refusal if there is no such match, or it may not be watched.
        """
        if code is not None:
            with code_attempt(self._context, self._caller.visitor.address):
                match_id = await self._caller.work.look_up(lambda tx: find_room_match(tx, code))
        return await self._seating.watch(match_id or "", gave_room_code=code is not None)

    async def watch_rematch(self, watched: MatchHandle) -> MatchHandle:
        """Return a spectator's handle of the match's rematch. Raises Refusal if it has none."""
        return await self._seating.watch_rematch(watched)

    async def _begin_match(
        self, create: Callable[[Transaction, TransactionContext], str]
    ) -> MatchHandle:
        return await self._seating.handle_of_new_match(await self._ask(create))

    async def _ask(self, work: Callable[[Transaction, TransactionContext], T]) -> T:
        async with asking_for_match(self._caller):
            return await self._caller.transact(work)
