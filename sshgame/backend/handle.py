"""One session's place at one match: a seat, or a spectator's chair."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from sshgame.backend import chat, manners
from sshgame.backend.allowed_actions import SeatAction, SeatSituation, allowed_actions
from sshgame.backend.deadlines import opening_deadline
from sshgame.backend.live import LiveMatch
from sshgame.backend.refusal import Refusal, RefusalCode
from sshgame.backend.snapshot import Snapshot
from sshgame.backend.view import MatchView
from sshgame.store.queries import players

if TYPE_CHECKING:
    from sshgame.backend.session import Session


class MatchHandle:
    """An action returns once it is stored, and listeners have been told by then."""

    def __init__(self, session: "Session", live: LiveMatch, seat: int | None) -> None:
        self.id = live.id
        self.seat = seat
        self.closed = False
        self._session = session
        self._backend = session.backend
        self._live = live
        self._listener: Callable[[], None] | None = None
        self._backend.matches.hold(live)
        if seat is None:
            live.spectators.add(self._changed)
        else:
            live.players.append(self._changed)
            live.wake_computer()

    def listen(self, listener: Callable[[], None] | None) -> None:
        """Call this whenever `view` may have changed. A spectator may skip versions."""
        self._listener = listener

    @property
    def view(self) -> MatchView:
        return self._live.view(self.seat)

    def allowed_actions(self) -> Mapping[SeatAction, str | None]:
        """Return what may be done now, each with the warning to show first, or None.

        CLAIM appears with time alone, when `grace_left` reaches 0. A listed action can still be
        refused for its text, for chatting too fast, or for what only the store knows.
        """
        if self.closed:
            return {}
        if self.seat is None:
            return {SeatAction.LEAVE: None}
        situation = SeatSituation(
            snapshot=self._live.snapshot,
            seat=self.seat,
            now=self._backend.time.now(),
            settings=self._backend.settings,
            session=self._session.state,
        )
        return allowed_actions(situation, self.view)

    def time_left(self) -> tuple[float, ...] | None:
        """Each seat's seconds now, or None with no clock."""
        match = self._live.snapshot.match
        return match.time_left_at(self._backend.time.now()) if match.config.clock.timed else None

    def opening_left(self) -> float | None:
        """Seconds left to set up or, in play, to make a first move before the match is aborted."""
        deadline = opening_deadline(self._live.snapshot.match)
        return max(0.0, deadline.play_time - self._backend.time.now()) if deadline else None

    def own_time_left(self) -> float | None:
        """Seconds until this seat's clock or `opening_left` runs out. None if neither runs."""
        if self.seat is None or not self.view.your_move:
            return None
        limits = []
        if (opening := self.opening_left()) is not None:
            limits.append(opening)
        if self.view.running and (clocks := self.time_left()):
            limits.append(clocks[self.seat])
        return min(limits, default=None)

    def grace_left(self, seat: int) -> float | None:
        """For a seat that is disconnected. At 0 its opponent may `claim`."""
        grace = self._backend.settings.grace_seconds
        return manners.grace_left(self._live.snapshot, seat, self._backend.time.now(), grace)

    @property
    def notes(self) -> Mapping[str, str]:
        return {} if self.seat is None else self._live.notes.of(self.seat)

    def save_notes(self, **notes: str) -> None:
        """Keep what is on screen for a reconnection. Cheap enough to call on every change.

        `draft="place ..."` is the set-up that stands if time runs out. Empty text removes a note.
        """
        if self.seat is not None and not self.closed and self._live.notes.write(self.seat, notes):
            self._backend.matches.keep_notes(self._live)

    async def move(self, text: str, turn: int | None = None) -> None:
        """`turn` is that of the view which the move answers."""
        began = self._backend.system_clock.monotonic()
        await self._act(partial(manners.move, text=text, turn=turn, random=self._backend.random))
        self._backend.on_move(self._backend.system_clock.monotonic() - began)

    async def resign(self) -> None:
        await self._act(manners.resign)

    async def abort(self) -> None:
        await self._act(manners.abort)

    async def offer_draw(self) -> None:
        """Offer a draw. If the opponent has offered one, this accepts it."""
        await self._act(manners.offer_draw)

    async def accept_draw(self) -> None:
        await self._act(manners.accept_draw)

    async def decline_draw(self) -> None:
        await self._act(manners.decline_draw)

    async def claim(self) -> None:
        """Take the win from an opponent whose grace is over. Before both have moved, it aborts."""
        await self._act(partial(manners.claim, grace=self._backend.settings.grace_seconds))

    async def rematch(self) -> None:
        """When both have asked, each gets MatchBegan with the sides swapped."""
        await self._act(manners.ask_rematch)

    async def say(self, typed: str) -> None:
        backend, player = self._backend, self._session.player
        limits = backend.settings.limits
        self._own_seat()
        chat.check_may_chat(player, backend.settings)
        text = chat.clean_line(typed, limits)
        backend.chat_rate.count_line(player.id, limits, backend.system_clock.monotonic())
        await self._act(lambda snapshot, seat, _now: chat.add_line(snapshot, seat, text))

    async def mute(self, muted: bool = True) -> None:
        """Hide the opponent's chat for this match and its rematches. They are not told."""
        await self._act(lambda snapshot, seat, _now: chat.set_muted(snapshot, seat, muted))

    async def block(self) -> None:
        """Mute the opponent, and never be paired with them again. `Account.unblock` undoes it."""
        own = self._session.player.id
        opponent = manners.player_to_block(self._live.snapshot, self._own_seat())
        await self._backend.write(lambda tx: players.set_blocked(tx, own, opponent, True))
        await self.mute()

    async def perform(self, action: SeatAction) -> None:
        """Take any action but MOVE and CHAT, which need text. Raises Refusal."""
        match action:
            case SeatAction.RESIGN:
                await self.resign()
            case SeatAction.ABORT:
                await self.abort()
            case SeatAction.OFFER_DRAW:
                await self.offer_draw()
            case SeatAction.ACCEPT_DRAW:
                await self.accept_draw()
            case SeatAction.DECLINE_DRAW:
                await self.decline_draw()
            case SeatAction.CLAIM:
                await self.claim()
            case SeatAction.REMATCH:
                await self.rematch()
            case SeatAction.MUTE:
                await self.mute()
            case SeatAction.UNMUTE:
                await self.mute(False)
            case SeatAction.BLOCK:
                await self.block()
            case SeatAction.LEAVE:
                self.leave()
            case SeatAction.MOVE | SeatAction.CHAT:
                raise ValueError(f"{action} needs text: call move() or say()")

    def leave(self) -> None:
        """Get up. An unfinished match goes on, and `resume` returns to it."""
        if not self.closed:
            self.close()
            self._session.left(self)

    def close(self) -> None:
        """Stop following the match, and leave the store as it is. Front ends call `leave`."""
        if self.closed:
            return
        self.closed = True
        self._listener = None
        if self.seat is None:
            self._live.spectators.remove(self._changed)
        else:
            self._live.players.remove(self._changed)
        self._backend.matches.release(self._live)

    def _own_seat(self) -> int:
        if self.seat is None:
            raise Refusal(RefusalCode.FORBIDDEN, "You are only watching this match.")
        if self.closed:
            raise Refusal(RefusalCode.FORBIDDEN, "This connection no longer holds that seat.")
        return self.seat

    async def _act(self, manner: Callable[[Snapshot, int, float], Snapshot]) -> None:
        seat = self._own_seat()

        def decide(snapshot: Snapshot, now: float) -> Snapshot:
            if snapshot.seats[seat].session_id not in (self._session.id, None):
                raise Refusal(
                    RefusalCode.FORBIDDEN, "A newer connection of yours has taken this seat."
                )
            return manner(snapshot, seat, now)

        await self._live.change(decide)

    def _changed(self) -> None:
        if self.seat is not None:
            holder = self._live.snapshot.seats[self.seat].session_id
            if holder is None:
                self._session.retake(self._live, self)
            elif holder != self._session.id:
                self._session.displaced(self)
        if self._listener:
            self._listener()
