"""One session's access to one match, from a seat or as a spectator."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.core.codes import format_code
from sshgame.backend.core.context import Context
from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.core.quotas import REPEATS, STORAGE, Per, Quota, Rate
from sshgame.backend.match import chat, orders
from sshgame.backend.match.actions import (
    abort,
    accept_draw,
    ask_rematch,
    check_rematch,
    claim,
    decline_draw,
    grace_left,
    make_move,
    offer_draw,
    player_to_block,
    resign,
    retract,
    stands_as_challenge,
)
from sshgame.backend.match.allowed import SeatAction, SeatSituation, allowed_actions
from sshgame.backend.match.create import MATCHES, action_size, asking_for_match
from sshgame.backend.match.deadlines import opening_deadline
from sshgame.backend.match.live import LiveMatch
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.view import MatchView
from sshgame.backend.match.notes import PENCIL_NOTE
from sshgame.backend.visibility.blocks import block_player
from sshgame.durations import MINUTE
from sshgame.games import Phase, Square

SEAT_LOST = "This connection no longer holds that seat."

REMATCH_OFFERS = Quota("offers of a rematch", (Rate(6, MINUTE, Per.PLAYER),))
"""For each match. Each one rings the other player's bell."""


class HandleOwner(Protocol):
    """What a handle needs of whoever made it. seating.py implements it."""

    caller: Caller

    def left(self, handle: "MatchHandle") -> None: ...

    def seat_taken(self, handle: "MatchHandle") -> None: ...

    def seat_emptied(self, handle: "MatchHandle", live: LiveMatch) -> None: ...

    async def offer_rematch(self, finished: Snapshot) -> bool: ...


class MatchHandle:
    """An action returns once it is stored, and listeners have been told by then.

    Every action raises Refusal if it is not allowed, or cannot be stored. Nothing has then changed.
    """

    def __init__(
        self, context: Context, owner: HandleOwner, live: LiveMatch, seat: int | None
    ) -> None:
        self.id = live.id
        self.seat = seat
        """None for a spectator."""
        self.closed = False
        self._context = context
        self._owner = owner
        self._caller = owner.caller
        self._live = live
        self._listener: Callable[[], None] | None = None
        live.hold()
        if seat is None:
            live.add_spectator(self._changed_for_spectator)
        else:
            live.players[self._changed] = self._caller.work
            live.wake_computer()
            self._measure_lag()

    def listen(self, listener: Callable[[], None] | None) -> None:
        """Call this whenever `view` may have changed. A spectator may skip versions."""
        self._listener = listener

    @property
    def view(self) -> MatchView:
        """The latest version of the match, with only what this seat may know."""
        view = self._live.view(self.seat)
        if view.chat and view.opponent and not self._caller.viewer.hears(view.opponent.player_id):
            return replace(view, chat=tuple(line for line in view.chat if line.seat == self.seat))
        return view

    @property
    def watch_command(self) -> str:
        """The SSH command that lets anyone watch. Whoever is at a private match has its code."""
        code = self._live.snapshot.header.code
        return f"watch {format_code(code) if code else self.id}"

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
            now=self._context.play_time.now(),
            settings=self._context.settings,
            caller=self._caller,
        )
        return allowed_actions(situation, self.view)

    def time_left(self) -> tuple[float, ...] | None:
        """Each seat's seconds now, or None with no clock."""
        match = self._live.snapshot.match
        return (
            match.time_left_at(self._context.play_time.now()) if match.config.clock.timed else None
        )

    def opening_left(self) -> float | None:
        """Seconds left to set up or, in play, to make a first move before the match is aborted."""
        deadline = opening_deadline(self._live.snapshot)
        return max(0.0, deadline.play_time - self._context.play_time.now()) if deadline else None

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
        """Seconds until a disconnected seat can be claimed against. None if it cannot be."""
        grace = self._context.settings.grace_seconds
        return grace_left(self._live.snapshot, seat, self._context.play_time.now(), grace)

    @property
    def notes(self) -> Mapping[str, str]:
        """What `save_notes` kept for this seat, on this connection or an earlier one."""
        return {} if self.seat is None else self._live.notes.of(self.seat)

    def save_notes(self, **notes: str) -> None:
        """Keep what is on screen for a reconnection. Cheap enough to call on every change.

        `draft="place ..."` is the set-up that stands if time runs out. Empty text removes a note.
        """
        before = sum(map(len, self.notes.values()))
        if self.seat is not None and not self.closed:
            self._live.save_notes(self.seat, notes)
        if (grown := sum(map(len, self.notes.values())) - before) > 0:
            self._context.quotas.count(STORAGE, self._caller.work.owner, times=grown)

    def pencil(self, square: Square, guess: str) -> str:
        """Mark a square, or with no guess rub its mark out. Return the new note."""
        self._own_seat()
        view = self.view
        if view.game.phase is not Phase.PLAY:
            raise Refusal(RefusalCode.ILLEGAL, "The pencil is for use during the battle.")
        with rules_errors_as_refusals():
            old = self.notes.get(PENCIL_NOTE, "")
            note = view.config.game.pencil(view.game, old, square, guess.strip())
        self.save_notes(pencil=note)
        return note

    async def move(self, text: str, turn: int | None = None) -> None:
        """Make a move or place a fleet. `turn` is that of the view which the move answers."""
        context = self._context
        began = context.system_clock.monotonic()
        lag = self._caller.lag.seconds if self._against_the_clock else 0.0
        move = partial(make_move, text=text, turn=turn, random=context.random, lag=lag)
        await self._act(move, len(text))
        context.on_move(context.system_clock.monotonic() - began)
        self._measure_lag()

    @property
    def _against_the_clock(self) -> bool:
        clock = self._live.snapshot.match.config.clock
        return clock.timed and not clock.slow

    def _measure_lag(self) -> None:
        if self._against_the_clock:
            self._caller.lag.measure()

    def check_takes_orders(self) -> None:
        """Raise Refusal unless orders can be given now."""
        self._own_seat()
        orders.check_takes_orders(self._live.snapshot)

    async def set_orders(self, squares: Sequence[str]) -> None:
        """Replace the queue of shots. On the seat's turn the first is fired at once."""
        await self._order(partial(orders.set_orders, typed=squares), len(squares))

    async def change_order(self, square: Square, *, queued: bool) -> None:
        """Add a square to the queue, or take it out, whatever has been fired meanwhile."""
        await self._order(partial(orders.change_order, name=str(square), queued=queued), 1)

    async def _order(self, change: Callable[[Snapshot, int], Snapshot], shots: int) -> None:
        with self._context.quotas.spend(orders.ORDER_CHANGES, self._caller.work.owner, self.id):
            await self._act(
                lambda snapshot, seat, _now: change(snapshot, seat),
                moves=min(shots, orders.MAX_ORDERS),
            )

    async def resign(self) -> None:
        """Give up, and lose the match."""
        await self._act(resign)

    async def abort(self) -> None:
        """End the match with no result. Refused once both have moved."""
        await self._act(abort)

    async def offer_draw(self) -> None:
        """Offer a draw. If the opponent has offered one, this accepts it."""
        await self._act(offer_draw)

    async def accept_draw(self) -> None:
        """Refused unless the opponent's offer stands."""
        await self._act(accept_draw)

    async def decline_draw(self) -> None:
        """Refused unless the opponent's offer stands."""
        await self._act(decline_draw)

    async def claim(self) -> None:
        """Take the win from an opponent whose grace is over. Before both have moved, it aborts."""
        await self._act(partial(claim, grace=self._context.settings.grace_seconds))

    async def rematch(self) -> None:
        """When both have asked, each gets MatchBegan with the sides swapped.

        After a slow game between accounts, the first to ask makes a challenge.
        """
        seat, live = self._own_seat(), self._live
        async with asking_for_match(self._caller):
            if live.snapshot.seats[seat].wants_rematch or live.snapshot.match.computers:
                await self._act(ask_rematch)
                return
            with self._context.quotas.spend(REMATCH_OFFERS, self._caller.work.owner, self.id):
                if not await self._challenge_to_rematch(seat):
                    await self._act(ask_rematch)

    async def _challenge_to_rematch(self, seat: int) -> bool:
        """Return False if no challenge is called for."""
        live = self._live
        while stands_as_challenge(live.snapshot):
            await live.refresh()
            finished = live.snapshot
            check_rematch(finished, seat)
            if any(row.wants_rematch for row in finished.seats):
                break
            if await self._owner.offer_rematch(finished):
                await live.refresh()
                return True
        return False

    async def retract(self) -> None:
        """Take back one's offer of a draw or of a rematch."""
        await self._act(retract)

    async def say(self, typed: str) -> None:
        """Send the opponent a line of chat. chat.py has the limits."""
        settings, player = self._context.settings, self._caller.player
        self._own_seat()
        chat.check_may_chat(player, settings)
        text = chat.clean_line(typed, settings.limits)
        with self._context.quotas.spend(chat.CHAT_LINES, self._caller.work.owner):
            await self._act(
                lambda snapshot, seat, _now: chat.add_line(snapshot, seat, text), len(text.encode())
            )

    async def mute(self, muted: bool = True) -> None:
        """Hide the opponent's chat for this match and its rematches. They are not told."""
        with self._context.quotas.spend(REPEATS, self._caller.work.owner, "mute", self.id):
            await self._set_muted(muted)

    async def _set_muted(self, muted: bool) -> None:
        await self._act(lambda snapshot, seat, _now: chat.set_muted(snapshot, seat, muted))

    async def block(self) -> None:
        """Mute the opponent, and never be paired with them again. `People.unblock` undoes it."""
        own = self._caller.player.id
        opponent = player_to_block(self._live.snapshot, self._own_seat())
        with self._context.quotas.spend(REPEATS, self._caller.work.owner, "block", opponent):
            await self._caller.transact(lambda tx, _: block_player(tx, own, opponent))
        await self._set_muted(True)

    async def perform(self, action: SeatAction) -> None:
        """Take any action but MOVE, CHAT and REPORT, which need text. Raises Refusal."""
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
            case SeatAction.RETRACT:
                await self.retract()
            case SeatAction.MUTE:
                await self.mute()
            case SeatAction.UNMUTE:
                await self.mute(False)
            case SeatAction.BLOCK:
                await self.block()
            case SeatAction.LEAVE:
                self.leave()
            case SeatAction.MOVE | SeatAction.CHAT | SeatAction.REPORT:
                raise ValueError(f"{action} needs text: use move(), say() or Reports")

    def leave(self) -> None:
        """Give up the seat, or stop watching. The match goes on: `Lobby.resume` returns to it."""
        if not self.closed:
            self.close()
            self._owner.left(self)

    def close(self) -> None:
        """Stop following the match, and leave the store as it is. Front ends call `leave`."""
        if self.closed:
            return
        self.closed = True
        self._listener = None
        if self.seat is None:
            self._live.remove_spectator(self._changed_for_spectator)
        else:
            del self._live.players[self._changed]
        self._live.release()

    def _own_seat(self) -> int:
        if self.seat is None:
            raise Refusal(RefusalCode.FORBIDDEN, "You are only watching this match.")
        if self.closed:
            raise Refusal(RefusalCode.FORBIDDEN, SEAT_LOST)
        return self.seat

    async def _act(
        self,
        action: Callable[[Snapshot, int, float], Snapshot],
        text_bytes: int = 0,
        moves: int = 1,
    ) -> None:
        seat = self._own_seat()

        def change(snapshot: Snapshot, now: float) -> Snapshot:
            if snapshot.seats[seat].player_id is None:
                # The account is erased, and its session is about to hear of it.
                raise Refusal(RefusalCode.FORBIDDEN, SEAT_LOST)
            if snapshot.seats[seat].session_id not in (self._caller.id, None):
                raise Refusal(
                    RefusalCode.FORBIDDEN, "A newer connection of yours has taken this seat."
                )
            return action(snapshot, seat, now)

        quotas, work, was_over = self._context.quotas, self._caller.work, self._is_over
        # A computer's answers are charged to its opponent.
        size = moves * action_size(text_bytes) * (2 if self._live.snapshot.match.computers else 1)
        async with quotas.storing(size, work, bot=self._caller.bot):
            await self._live.apply(change)
        if self._live.snapshot.in_competition and self._is_over and not was_over:
            # Nobody asked for this match, and ending it brings the next.
            quotas.count(STORAGE, work.owner, times=MATCHES.size)

    @property
    def _is_over(self) -> bool:
        return self._live.snapshot.match.outcome is not None

    def _changed_for_spectator(self) -> None:
        self._caller.work.call_in_turn(self._changed)

    def _changed(self) -> None:
        if self.seat is not None:
            holder = self._live.snapshot.seats[self.seat].session_id
            if holder is None:
                self._owner.seat_emptied(self, self._live)
            elif holder != self._caller.id:
                self._owner.seat_taken(self)
        if self._listener:
            self._listener()
