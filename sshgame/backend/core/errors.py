"""The one error that front ends have to show."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from sshgame.games import Illegal, Malformed


class RefusalCode(StrEnum):
    MALFORMED = "malformed"
    ILLEGAL = "illegal"
    NOT_FOUND = "not_found"
    FORBIDDEN = "forbidden"
    LIMIT = "limit"


class Refusal(Exception):
    """Nothing was changed. The text is a sentence for the player, and is never markup."""

    def __init__(self, code: RefusalCode, message: str) -> None:
        super().__init__(message)
        self.code = code


class CannotSave(Refusal):
    """The database is unavailable."""

    def __init__(self) -> None:
        super().__init__(
            RefusalCode.LIMIT,
            "The server cannot save just now. Nothing is lost: try again in a moment.",
        )


@contextmanager
def rules_errors_as_refusals() -> Iterator[None]:
    """Turn a game's `Malformed` and `Illegal` into a `Refusal` with the same text."""
    try:
        yield
    except Malformed as error:
        raise Refusal(RefusalCode.MALFORMED, str(error)) from None
    except Illegal as error:
        raise Refusal(RefusalCode.ILLEGAL, str(error)) from None
