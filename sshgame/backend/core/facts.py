"""Notices and news are stored as facts, and put into words each time that they are shown."""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_
from typing import Any, Self

import msgspec

GAME_IS_GONE = "This was about a game that is no longer installed."


class Fact(msgspec.Struct, frozen=True):
    """Each fact has a `tag`. That and the names of its fields are stored, and never change."""

    def stored(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def read(cls, stored: str) -> Self:
        """Return an instance of whichever subclass has the stored tag."""
        fact: Self = _decoder(*_tagged(cls)).decode(stored)
        return fact


def _tagged(base: type[Fact]) -> Iterator[type[Fact]]:
    for each in base.__subclasses__():
        yield from [each] if each.__struct_config__.tag else _tagged(each)


@cache
def _decoder(*declared: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(reduce(or_, declared))
