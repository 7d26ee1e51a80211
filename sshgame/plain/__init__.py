"""The whole game as short lines of text, for screen readers and for clients with no terminal."""

from sshgame.channel import Channel
from sshgame.plain.conversation import PlainConversation
from sshgame.plain.ssh_commands import run_command

__all__ = ["run_command", "run_plain"]
from sshgame.backend import Session


async def run_plain(
    channel: Channel, session: Session, join: str | None = None, watch: str | None = None
) -> None:
    """`join` is a room's code. `watch` is a room's code or a match's id."""
    await PlainConversation(channel, session, join, watch).run()
