"""Plain data for the operator and for a player's own copy, and declaring the operator's commands.

A command of the admin socket is a function anywhere in the backend, marked with `reads`, `writes`
or `command`. Unless it is for `moderators`, only the server's own user may give it.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import Signature, signature
from typing import Any, NamedTuple, TypeVar

from sshgame.backend.core.context import LOBBY_LOCK, Context
from sshgame.store import Transaction

Record = dict[str, Any]
"""Ready for JSON."""
Function = TypeVar("Function", bound=Callable[..., Any])


class Command(NamedTuple):
    run: Callable[..., Awaitable[object]]
    """Takes the context, and then the operator's arguments."""
    arguments: Signature
    logged: bool = True
    moderators: bool = False
    """Members of `moderator_group` may give it too."""


COMMANDS: dict[str, Command] = {}


def command(name: str) -> Callable[[Function], Function]:
    """Declare `async def f(context, ...)`, which makes its own transactions."""

    def declare(function: Function) -> Function:
        COMMANDS[name] = Command(function, signature(partial(function, None)))
        return function

    return declare


def reads(
    name: str, *, moderators: bool = False, logged: bool = False
) -> Callable[[Function], Function]:
    """Declare `def f(tx, context, ...)`, which changes nothing. One that shows chat is `logged`."""

    def declare(function: Function) -> Function:
        async def run(context: Context, *given: object, **named: object) -> object:
            return await context.database.slow_read(
                lambda tx: function(tx, context, *given, **named)
            )

        COMMANDS[name] = Command(run, signature(partial(function, None, None)), logged, moderators)
        return function

    return declare


def writes(name: str, *, moderators: bool = False) -> Callable[[Function], Function]:
    """Declare `def f(tx, txc, ...)`, which runs under LOBBY_LOCK."""

    def declare(function: Function) -> Function:
        async def run(context: Context, *given: object, **named: object) -> object:
            txc = await context.for_transaction()

            def work(tx: Transaction) -> object:
                tx.lock(LOBBY_LOCK)
                return function(tx, txc, *given, **named)

            return await context.database.write(work)

        COMMANDS[name] = Command(run, signature(partial(function, None, None)), True, moderators)
        return function

    return declare
