"""The whole game as short lines of text, for screen readers and for clients with no terminal."""

from collections.abc import Sequence

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.hooks import import_all
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.lineio.stream import encode_lines
from sshgame.plain.conversation import PlainConversation
from sshgame.plain.games.description import Description, Shorthand
from sshgame.plain.games.registry import DESCRIPTIONS, register_description
from sshgame.plain.registry import SSH_COMMANDS

import_all("sshgame.plain.features")

REFUSED, MISUSED = 1, 2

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
    replay: tuple[str, int] | None = None,
    puzzle: bool = False,
) -> None:
    """Return when the session or its input ends.

    `join` is a room's code. `watch` is a room's code or a match's id. `competition` is the code of
    one whose standings are read first. `replay` is a match and a turn.
    """
    first_lines = ["daily"] if puzzle else []
    if replay:
        match_id, turn = replay
        first_lines = [f"replay {match_id}", *([f"turn {turn}"] if turn else [])]
    await PlainConversation(channel, session, join, watch, competition, first_lines).run()


async def run_command(
    channel: Channel, session: Session, name: str, arguments: Sequence[str]
) -> int:
    """Run one of SSH_COMMANDS, and return the exit status."""
    try:
        return 0 if await SSH_COMMANDS[name].run(channel, session, arguments) else REFUSED
    except Refusal as refusal:
        channel.write_error(encode_lines(channel, [str(refusal)]))
        return MISUSED if refusal.code is RefusalCode.MALFORMED else REFUSED
