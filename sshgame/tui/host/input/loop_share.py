"""A client's share of the event loop, among all the clients of its address."""

from collections.abc import Callable
from typing import Protocol


class LoopShare(Protocol):
    """A session's `work` is one."""

    def call_in_turn(self, callback: Callable[[], None]) -> None:
        """Call it now, or later if the address has been busy."""

    def charge(self, seconds: float) -> None:
        """Count time on the loop that was spent outside any turn."""


class WholeLoop:
    """For an app that has the process to itself."""

    def call_in_turn(self, callback: Callable[[], None]) -> None:
        callback()

    def charge(self, seconds: float) -> None:
        """There is nobody to share with."""
