"""Pieces for the TypedDicts in which a game declares its part of the JSON protocol."""

from typing import Annotated, TypedDict, TypeVar

from msgspec import Meta

T = TypeVar("T")

SeatJson = Annotated[int, Meta(ge=0, le=1)]
SquareJson = Annotated[str, Meta(pattern="^[A-Z][1-9][0-9]?$")]
Count = Annotated[int, Meta(ge=0)]
BySeat = Annotated[list[T], Meta(min_length=2, max_length=2)]


class NoExtraKeys(TypedDict):
    """For a game that adds nothing to a view."""
