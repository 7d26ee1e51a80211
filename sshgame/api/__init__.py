"""The JSON protocol, for other people's programs."""

from sshgame.api.client import ApiClient, ErrorMessage
from sshgame.api.protocol import encode
from sshgame.backend.core.errors import Refusal
from sshgame.backend.core.hooks import import_all
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.lineio.stream import encode_lines

import_all("sshgame.api.features")


async def run_api(channel: Channel, session: Session) -> None:
    """Return when the session ends, or its input does and every line is answered."""
    await ApiClient(channel, session).run()


def refuse_api(channel: Channel, refusal: Refusal) -> None:
    """Tell a program that was not let in, such as for a ban, with an `error` and no `hello`."""
    channel.write(encode_lines(channel, [encode(ErrorMessage(refusal.code, str(refusal)))]))
