"""A client's first message: what to run, on which terminal, and from the relay, for whom."""

from typing import Annotated, TypeVar

import msgspec

from sshgame import relay
from sshgame.gateway.addresses import plain_address
from sshgame.gateway.bookmark import Bookmark


class Greeting(msgspec.Struct, frozen=True, kw_only=True):
    version: Annotated[int, msgspec.Meta(ge=relay.VERSION, le=relay.VERSION)]
    command: str
    term: str | None
    size: tuple[int, int]
    variables: dict[str, str]
    waits: bool = False
    """The client knows the frames READY and BOOKMARK, and waits through a restart."""
    bookmark: Bookmark | None = None


class RelayGreeting(Greeting, frozen=True, kw_only=True):
    client: str
    local: str
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)]
    key: str | None


G = TypeVar("G", bound=Greeting)


def _decode(data: bytes, kind: type[G]) -> G:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(error) from None


def read_local_greeting(data: bytes) -> Greeting:
    """Raises ValueError for anything else."""
    return _decode(data, Greeting)


def read_greeting(data: bytes) -> RelayGreeting:
    """Raises ValueError for anything else."""
    greeting = _decode(data, RelayGreeting)
    client, local = plain_address(greeting.client), plain_address(greeting.local)
    return msgspec.structs.replace(greeting, client=client, local=local)
