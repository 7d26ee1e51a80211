"""The JSON protocol, for other people's programs."""

from sshgame.channel import Channel
from sshgame.lines.api import messages
from sshgame.lines.api.conversation import ApiConversation
from sshgame.lines.wire import encode_lines
from sshgame.play import Refusal, Session


async def run_api(channel: Channel, session: Session) -> None:
    await ApiConversation(channel, session).run()


def refuse_api(channel: Channel, refusal: Refusal) -> None:
    """Tell a program that was not let in, such as for a ban, with an `error` and no `hello`."""
    channel.write(encode_lines(channel, [messages.as_line(messages.error(refusal))]))
