"""The whole game as short lines of text, for screen readers and for clients with no terminal."""

from sshgame.backend.core.hooks import import_all
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.plain.conversation import PlainConversation
from sshgame.plain.games.description import Description, Shorthand
from sshgame.plain.games.registry import DESCRIPTIONS, register_description
from sshgame.plain.ssh_commands import run_command

import_all("sshgame.plain.features")

__all__ = [
    "DESCRIPTIONS",
    "Description",
    "Shorthand",
    "register_description",
    "run_command",
    "run_plain",
]


async def run_plain(
    channel: Channel,
    session: Session,
    join: str | None = None,
    watch: str | None = None,
    competition: str | None = None,
) -> None:
    """Return when the session or its input ends.

    `join` is a room's code. `watch` is a room's code or a match's id. `competition` is the code of
    one that the player has just entered.
    """
    await PlainConversation(channel, session, join, watch, competition).run()
