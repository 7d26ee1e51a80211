"""Waiting until Textual has dealt with all that one input set off.

Textual passes a key through several queues, and does not wait for one key before it sends the next
on its way. The `t` that opens the chat would then be overtaken by the text typed after it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from time import thread_time
from typing import Any

from textual.app import App
from textual.dom import DOMNode
from textual.events import Callback
from textual.message_pump import MessagePump
from textual.screen import Screen

from sshgame.tui.host.context import NO_CONTEXT, AppContext
from sshgame.tui.host.freeing import Removals
from sshgame.tui.host.input.meter import LoopShare
from sshgame.tui.host.internals import HostedScreen, screens_in_sight, update_now
from sshgame.tui.host.workers import Workers

TYPE_AHEAD_SECONDS = 0.5
"""The longest that a key waits for the workers that the last key started."""

_MOST_ROUNDS = 20
_TURNS_IN_A_ROUND = 50
_PATIENCE_SECONDS = 1.0


def _have_messages(nodes: Iterable[DOMNode]) -> bool:
    """Whether any of them, or of their descendants, has a message waiting."""
    for node in nodes:
        if node.message_queue_size or ((children := node.children) and _have_messages(children)):
            return True
    return False


async def _catch_up_with(pump: MessagePump) -> None:
    """Return once it has finished the message that it is handling."""
    done = asyncio.Event()
    if pump.post_message(Callback(done.set)):
        give_up = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, done.set)
        await done.wait()
        give_up.cancel()


async def settle(
    app: App[Any], has_messages: Callable[[], bool], update: Callable[[], Awaitable[None]]
) -> bool:
    """`update` lays the screens out. Return False on giving up: some screens never come to rest."""
    for _ in range(_MOST_ROUNDS):
        for _ in range(_TURNS_IN_A_ROUND):
            if not has_messages():
                break
            await asyncio.sleep(0)
        await _catch_up_with(app)
        if not app.screen_stack:
            return False
        screen = app.screen
        await _catch_up_with(screen)
        if app.screen_stack[-1:] == [screen] and not has_messages():
            await update()
            if not has_messages():
                return True
    return False


class Settler:
    """Keeps an app's keys and frames waiting until Textual is at rest."""

    def __init__(
        self,
        app: App[Any],
        context: AppContext,
        workers: Workers,
        share: LoopShare,
        charge: Callable[[float], None],
        resume: Callable[[], None],
    ) -> None:
        """`charge` is told the CPU time of each update, and `resume` is called after a wait."""
        self._app, self._context, self._workers = app, context, workers
        self._share, self._charge, self._resume = share, charge, resume
        self.removals = Removals(app)
        self.kept: list[Screen[Any]] = []
        """Screens that wait behind a match. They are not in the app's stack."""
        self._task: asyncio.Task[None] | None = None
        self._held_again = False
        """Whether something new needs settling, since the last round began to update."""
        self._type_ahead: asyncio.TimerHandle | None = None

    @property
    def holding(self) -> bool:
        return self._task is not None

    def takes_input(self) -> bool:
        return not (self._context.closing or self._task or self._type_ahead)

    def _has_messages(self) -> bool:
        app = self._app
        return bool(app.message_queue_size) or _have_messages((*app.screen_stack, *self.kept))

    def call(self, action: Callable[..., object], *arguments: object) -> None:
        self._context.run(action, *arguments)
        if not self._context.closing:
            self.hold_if_unsettled()

    def call_in(self, seconds: float, action: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, self.call, action, context=NO_CONTEXT)

    def hold(self) -> None:
        if self._task:
            self._held_again = True
        elif self._context.running:
            self._task = self._context.create_task(self._settle())

    def hold_if_unsettled(self) -> None:
        if self._task or self.removals.removed or self._has_messages():
            self.hold()
        else:
            self._wait_for_workers()

    def close(self) -> None:
        for pending in (self._type_ahead, self._task):
            if pending:
                pending.cancel()

    async def _settle(self) -> None:
        # Until Textual has been at rest since its removal, a widget may still get a callback.
        removed_before, self._held_again = len(self.removals.removed), False
        try:
            self.removals.stop_scrolling()
            at_rest = await settle(self._app, self._has_messages, self._update_in_turn)
            await self._in_turn(partial(self._finish, at_rest, removed_before))
        except Exception as error:
            self._context.on_error(error)

    async def _update_in_turn(self) -> None:
        self._held_again = False
        await self._in_turn(self._update)

    async def _in_turn(self, action: Callable[[], None]) -> None:
        """What an input has set off takes turns with the other work of the client's address."""
        done = asyncio.Event()

        def run() -> None:
            self._context.run(action)
            done.set()

        if self._workers.answering:
            self._share.call_in_turn(run)
        else:
            run()
        await done.wait()

    def _update(self) -> None:
        began = thread_time()
        if self.removals.removed:
            # A screen's `call_after_refresh` waits on whichever is on top, which may since have
            # been covered. It must be called before its own screen is freed.
            for screen in (*self.kept, *self._app.screen_stack[:-1]):
                update_now(screen)
        # A screen that shows through a dialog passes its changes up to it.
        for screen in screens_in_sight(self._app):
            update_now(screen)
        if isinstance(self._app.screen, HostedScreen) and not self._task:
            self._app.screen.compose_frame()
        self._charge(thread_time() - began)

    def _finish(self, at_rest: bool, removed_before: int) -> None:
        self._task = None
        unsettled = self._held_again or len(self.removals.removed) > removed_before
        # A cancelled worker, or the removal of a parent, may still touch what was removed.
        in_use = self.removals.under_way or any(job.cancelled for job in self._workers.jobs)
        if at_rest and not in_use:
            self.removals.free_first(removed_before, (*self.kept, *self._app.screen_stack))
        # A worker may have ended, and opened a screen, while this waited for its turn.
        if at_rest and unsettled:
            self.hold()
            return
        self._wait_for_workers()
        self._workers.answering = False
        self._update()
        self._resume()

    def _wait_for_workers(self) -> None:
        """A key's worker may open a page, and the keys typed after it are meant for that."""
        waiting = self._workers.jobs and self._workers.work_for_last_input(self._app.screen)
        if waiting and self._workers.answering and not self._type_ahead:
            self._type_ahead = self.call_in(TYPE_AHEAD_SECONDS, self._stop_waiting)
        elif self._type_ahead and not waiting:
            self._type_ahead.cancel()
            self._type_ahead = None

    def _stop_waiting(self) -> None:
        self._type_ahead = None
        self._resume()
