"""The JSON protocol, for other people's programs."""

from sshgame.api import messages, reports
from sshgame.api.conversation import ApiConversation
from sshgame.backend.core.errors import Refusal
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.lineio.stream import encode_lines


async def run_api(channel: Channel, session: Session) -> None:
    """Return when the session ends, or its input does and every line is answered."""
    await ApiConversation(channel, session).run()


def refuse_api(channel: Channel, refusal: Refusal) -> None:
    """Tell a program that was not let in, such as for a ban, with an `error` and no `hello`."""
    channel.write(encode_lines(channel, [messages.encode(reports.error(refusal))]))
