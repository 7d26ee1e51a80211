"""The relay's first message: who has logged in, from where, and to do what."""

from typing import Annotated

import msgspec

from sshgame import relay
from sshgame.ssh.network.addresses import plain_address


class Greeting(msgspec.Struct, frozen=True):
    version: Annotated[int, msgspec.Meta(ge=relay.VERSION, le=relay.VERSION)]
    client: str
    local: str
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)]
    key: str | None
    command: str
    term: str | None
    size: tuple[int, int]
    variables: dict[str, str]


def read_greeting(data: bytes) -> Greeting:
    """Raises ValueError for anything else."""
    try:
        greeting = msgspec.json.decode(data, type=Greeting)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(error) from None
    client, local = plain_address(greeting.client), plain_address(greeting.local)
    return msgspec.structs.replace(greeting, client=client, local=local)
