"""Cutting a client's bytes into lines."""

from enum import Enum, auto


class InputSignal(Enum):
    TOO_LONG = auto()
    """Given once for each such line, of which nothing is kept."""
    HANG_UP = auto()


class LineSplitter:
    """Lines from a program, byte for byte. The limit does not count the line's ending."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._line = bytearray()
        self._discarding = False

    def take(self, unread: bytearray) -> bytes | InputSignal | None:
        """Consume up to the end of one line. None: all is consumed, and no line is complete."""
        end = unread.find(b"\n") + 1
        discarding = self._discarding
        if not discarding:
            self._line += unread[: end - 1] if end else unread
        del unread[: end or len(unread)]
        ending = 1 if self._line.endswith(b"\r") else 0
        too_long = len(self._line) - ending > self._most_bytes
        self._discarding = (discarding or too_long) and not end
        if too_long:
            self._line.clear()
            return InputSignal.TOO_LONG
        return self.rest() if end and not discarding else None

    def rest(self) -> bytes:
        """Return the unfinished line, once the input has ended."""
        line = bytes(self._line)
        self._line.clear()
        return line
