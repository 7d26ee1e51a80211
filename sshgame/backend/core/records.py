"""Plain data for the operator and for a player's own copy, and the marks on operator's commands.

Every public method of `Operator` is a command of the admin socket. Unless it is marked, it is
logged, and only the server's own user may give it.
"""

from collections.abc import Callable
from typing import Any, TypeVar

Record = dict[str, Any]
"""Ready for JSON."""

Command = TypeVar("Command", bound=Callable[..., object])

QUERIES: set[str] = set()
FOR_MODERATORS: set[str] = set()


def query(command: Command) -> Command:
    """It changes nothing and shows no chat, and so is not logged."""
    QUERIES.add(command.__name__)
    return command


def for_moderators(command: Command) -> Command:
    """Members of `moderator_group` may give it too."""
    FOR_MODERATORS.add(command.__name__)
    return command
