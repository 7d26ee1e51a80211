"""Waiting until Textual has dealt with all that one input set off.

Textual passes a key through several queues, and does not wait for one key before it sends the next
on its way. The `t` that opens the chat would then be overtaken by the text typed after it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from textual.app import App
from textual.dom import DOMNode
from textual.message_pump import MessagePump

_MOST_ROUNDS = 20
_TURNS_IN_A_ROUND = 50
_PATIENCE_SECONDS = 1.0


def _have_messages(nodes: Iterable[DOMNode]) -> bool:
    """Whether any of them, or of their descendants, has a message waiting."""
    for node in nodes:
        if node.message_queue_size or ((children := node.children) and _have_messages(children)):
            return True
    return False


def has_messages(app: App[Any]) -> bool:
    return bool(app.message_queue_size) or _have_messages(app.screen_stack)


async def _catch_up_with(pump: MessagePump) -> None:
    """Return once it has finished the message that it is handling."""
    done = asyncio.Event()
    if pump.call_later(done.set):
        give_up = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, done.set)
        await done.wait()
        give_up.cancel()


async def settle(app: App[Any], update: Callable[[], Awaitable[None]]) -> bool:
    """`update` lays the screens out. Return False on giving up: some screens never come to rest."""
    for _ in range(_MOST_ROUNDS):
        for _ in range(_TURNS_IN_A_ROUND):
            if not has_messages(app):
                break
            await asyncio.sleep(0)
        await _catch_up_with(app)
        if not app.screen_stack:
            return False
        screen = app.screen
        await _catch_up_with(screen)
        if app.screen_stack[-1:] == [screen] and not has_messages(app):
            await update()
            if not has_messages(app):
                return True
    return False
