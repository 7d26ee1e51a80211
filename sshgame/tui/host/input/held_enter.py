"""An Enter that is held down acts once.

A terminal reports no release: it waits up to a second, and then repeats the key. Only what comes
next tells the first repeat from a second press, so that Enter waits a moment.
"""

from sshgame.tui.host.input.parser import Input

FIRST_REPEAT_SECONDS = 1.1
"""The longest that a keyboard waits before it repeats."""
REPEAT_SECONDS = 0.12
"""Enters closer together than this come from a key that is held down."""
RELEASE_SECONDS = 0.3
"""A held key counts as released after this long, which allows for an uneven link."""


class HeldEnterFilter:
    """Has no clock: while `waiting`, its owner calls `release` after REPEAT_SECONDS."""

    __slots__ = ("_held_down", "_last_enter", "waiting")

    def __init__(self) -> None:
        self.waiting = False
        self._last_enter: float | None = None
        self._held_down = False

    def filter(self, inputs: list[Input], now: float) -> list[Input]:
        """Return the inputs that may act now."""
        passed: list[Input] = []
        for item in inputs:
            if item != "enter":
                passed += [*self.release(), item]
                self._last_enter, self._held_down = None, False
                continue
            gap = None if self._last_enter is None else now - self._last_enter
            self._last_enter = now
            if gap is None or gap > FIRST_REPEAT_SECONDS:
                passed += [*self.release(), item]
                self._held_down = False
            elif gap <= (RELEASE_SECONDS if self._held_down else REPEAT_SECONDS):
                self.waiting, self._held_down = False, True
            else:
                passed += self.release()
                self.waiting, self._held_down = True, False
        return passed

    def release(self) -> list[Input]:
        """Return the Enter that waited, if there is one: no repeat followed it."""
        waited, self.waiting = self.waiting, False
        return ["enter"] if waited else []
