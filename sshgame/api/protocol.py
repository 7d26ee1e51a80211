"""What every message is built from, and how a line of JSON is read and written."""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.games.json_types import Count
from sshgame.text import sanitize

T = TypeVar("T")

MOST_DEPTH = 16


def _defined_as(name: str) -> Meta:
    """For a type whose choices come from a registry. schema.py fills those in."""
    return Meta(extra_json_schema={"$ref": f"#/$defs/{name}"})


GameName = Annotated[str, _defined_as("game")]
Level = Annotated[str, _defined_as("level")]
EndReason = Annotated[str, _defined_as("reason")]
GameEvent = Annotated[Any, _defined_as("event")]
GameKnowledge = Annotated[Any, _defined_as("knowledge")]
Seconds = Annotated[float, Meta(ge=0)]
Clock = Annotated[str, Meta(pattern=r"^(none|[0-9]+(\.[0-9]+)?\+[0-9]+|[0-9]+d)$")]
Setup = Annotated[str, Meta(pattern="^place ")]


def _tag(class_name: str) -> str:
    return class_name.removesuffix("Message").lower()


class Message(Struct, frozen=True, kw_only=True, tag=_tag):
    """Its `type` is its class's name: "hello" for HelloMessage."""


class Score(Struct, frozen=True):
    wins: Count
    draws: Count
    losses: Count


def from_attributes(source: object, kind: type[T]) -> T:
    """Return the part of a backend's dataclass that `kind` names. Nothing else of it is sent."""
    return msgspec.convert(source, kind, from_attributes=True)


def encode(message: Message) -> str:
    """Return the message as one line of JSON, without a line ending."""
    fields = msgspec.to_builtins(message)
    fields.update(fields.pop("game_keys", {}))
    return msgspec.json.encode(fields).decode()


def malformed(message: str) -> Refusal:
    return Refusal(RefusalCode.MALFORMED, message)


def _too_deep() -> Refusal:
    return malformed(f"JSON may be nested {MOST_DEPTH} deep.")


def _check(value: object, depth: int = 1) -> None:
    if isinstance(value, str) and "\0" in value:
        raise malformed("Text may not hold the character NUL.")
    if isinstance(value, dict | list):
        if depth > MOST_DEPTH:
            raise _too_deep()
        parts = [*value.keys(), *value.values()] if isinstance(value, dict) else value
        for part in parts:
            _check(part, depth + 1)


def decode(line: bytes) -> dict[str, Any]:
    """Return a JSON object whose "type" is a string. Raises Refusal."""
    try:
        value = msgspec.json.decode(line.decode())
    except UnicodeDecodeError:
        raise malformed("That line is not UTF-8.") from None
    except RecursionError:
        raise _too_deep() from None
    except msgspec.DecodeError as error:
        raise malformed(f"That line cannot be read. {sanitize(str(error))}.") from None
    _check(value)
    if not (isinstance(value, dict) and isinstance(value.get("type"), str)):
        raise malformed('Each line is a JSON object with a "type", which is a string.')
    return value
