"""What a set-up panel needs if its players are to save set-ups and use them again."""

from typing import Protocol, runtime_checkable


@runtime_checkable
class SetupEditor(Protocol):
    def current_setup(self) -> str:
        """Return what is on screen, in the notation. It need not be legal."""

    def show_setup(self, setup: str) -> None:
        """Put a legal set-up on screen, in place of what is there."""
