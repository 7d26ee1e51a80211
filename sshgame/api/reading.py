"""Reading one line as a request of any type."""

from codecs import BOM_UTF8
from typing import get_args

import msgspec

from sshgame.api.competition.requests import CompetitionRequest
from sshgame.api.people.requests import PeopleRequest
from sshgame.api.puzzle.requests import PuzzleRequest
from sshgame.api.rating.requests import RatingRequest
from sshgame.api.requests import AccountRequest, LobbyRequest, MatchRequest, Notices, Review
from sshgame.api.setups.requests import SetupRequest
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.games import quoted
from sshgame.text import sanitize

MOST_DEPTH = 16


Request = (
    PuzzleRequest
    | LobbyRequest
    | RatingRequest
    | PeopleRequest
    | MatchRequest
    | CompetitionRequest
    | Notices
    | SetupRequest
    | AccountRequest
    | Review
)


TYPES: dict[str, type[Request]] = {kind.__name__.lower(): kind for kind in get_args(Request)}


def _malformed(message: str) -> Refusal:
    return Refusal(RefusalCode.MALFORMED, message)


def _too_deep() -> Refusal:
    return _malformed(f"JSON may be nested {MOST_DEPTH} deep.")


def _check(value: object, depth: int = 1) -> None:
    if isinstance(value, str) and "\0" in value:
        raise _malformed("Text may not hold the character NUL.")
    if isinstance(value, dict | list):
        if depth > MOST_DEPTH:
            raise _too_deep()
        parts = [*value.keys(), *value.values()] if isinstance(value, dict) else value
        for part in parts:
            _check(part, depth + 1)


def read_request(line: bytes) -> Request | None:
    """Return the request, or None for a blank line. Raises Refusal."""
    line = line.removeprefix(BOM_UTF8).strip()
    if not line:
        return None
    try:
        value = msgspec.json.decode(line.decode())
    except UnicodeDecodeError:
        raise _malformed("That line is not UTF-8.") from None
    except RecursionError:
        raise _too_deep() from None
    except msgspec.DecodeError as error:
        raise _malformed(f"That line cannot be read. {sanitize(str(error))}.") from None
    _check(value)
    name = value.get("type") if isinstance(value, dict) else None
    if not isinstance(name, str):
        raise _malformed('Each line is a JSON object with a "type", which is a string.')
    if name not in TYPES:
        raise _malformed(f"There is no type {quoted(name)}. The types are {', '.join(TYPES)}.")
    try:
        return msgspec.convert(value, TYPES[name])
    except msgspec.ValidationError as error:
        raise _malformed(f"In {name}: {error}.") from None
