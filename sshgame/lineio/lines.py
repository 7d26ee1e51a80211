"""Cutting a client's bytes into lines: a program's as they are, and a person's with editing."""

import codecs
import re
from collections.abc import Callable
from enum import Enum, auto

from rich.cells import cell_len, split_graphemes

CTRL_C, CTRL_D, CTRL_U, CTRL_W, ESCAPE = "\x03", "\x04", "\x15", "\x17", "\x1b"
KEYS_PER_PASS = 128
MOST_SEQUENCE_LENGTH = 256
LONGEST_GRAPHEME = 32

_ASCII = re.compile(rb"[ -~]+")
# Invisible, yet part of an emoji or a word: joiners, and the tags in a region's flag.
_JOINS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}$")
_IGNORED = re.compile(rb"[^\r\n\x03\x15]+")
# What may follow ESC: the Linux console's function keys, an old mouse report, rxvt's shifted keys,
# CSI, SS3, a string.
_WHOLE_SEQUENCE = re.compile(
    r"\[\[.|\[M...|\[\d+\$|\[(?![\[M])[ -?]*[@-~]|O.|[\]P^_][^\a\x1b]*(\a|\x1b\\)"
)
_PARTIAL_SEQUENCE = re.compile(r"\[\[|\[M.{0,2}|\[[ -?]*|O|[\]P^_][^\a\x1b]*\x1b?")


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


class LineEditor:
    """As LineSplitter, for a keyboard: it echoes, erases, and drops escape sequences."""

    def __init__(self, most_bytes: int, echo: Callable[[str], None] | None = None) -> None:
        self.typed = ""
        self.complete: Callable[[str], str] = lambda _line: ""
        self._most_bytes = most_bytes
        self._echo = echo
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._sequence: str | None = None
        self._unechoed: list[str] = []
        self._after_return = self._too_long = False

    def take(self, unread: bytearray) -> bytes | InputSignal | None:
        line, used = None, 0
        for _ in range(KEYS_PER_PASS):
            if line is not None or used == len(unread):
                break
            # A paste must not cost a call for each of its bytes.
            between_keys = self._sequence is None and not self._decoder.getstate()[0]
            pattern = _IGNORED if self._too_long else _ASCII
            run = pattern.match(unread, used) if between_keys else None
            if run:
                self._add(run[0].decode(errors="replace"))
                used, self._after_return = run.end(), False
            else:
                for character in self._decoder.decode(unread[used : used + 1]):
                    line = self._press(character)
                used += 1
        del unread[:used]
        if not unread and self._sequence in ("]", "P", "^", "_"):
            # Alone, it was that key with Alt, and no string follows.
            self._sequence = None
        if self._echo and self._unechoed:
            self._echo("".join(self._unechoed))
        self._unechoed.clear()
        return line

    def rest(self) -> bytes:
        line = b"" if self._too_long else self.typed.encode()
        self.typed, self._too_long = "", False
        return line

    def _press(self, character: str) -> bytes | InputSignal | None:
        after_return, self._after_return = self._after_return, character == "\r"
        if self._swallows(character) or (character == "\n" and after_return):
            return None
        if character == CTRL_C or (character == CTRL_D and not self.typed):
            if self.rest():
                self._unechoed.append("\r\n")
            return InputSignal.HANG_UP
        if character in "\r\n":
            self._unechoed.append("\r\n")
            too_long, line = self._too_long, self.rest()
            return InputSignal.TOO_LONG if too_long else line
        if character in "\b\x7f":
            self._erase_last()
        elif character == CTRL_W:
            self._keep(self.typed[: self.typed.rstrip().rfind(" ") + 1])
        elif character == CTRL_U:
            self._keep("")
        elif character == "\t":
            self._add(self.complete(self.typed) or " ")
        elif character.isspace():
            self._add(" ")
        elif character.isprintable() or _JOINS.match(character):
            self._add(character)
        return None

    def _swallows(self, character: str) -> bool:
        """Whether this is part of an escape sequence. Enter and Ctrl+C always break out of one."""
        if self._sequence is not None and character not in "\r\n" + CTRL_C:
            sequence = self._sequence + character
            if _WHOLE_SEQUENCE.fullmatch(sequence):
                self._sequence = None
                return True
            if _PARTIAL_SEQUENCE.fullmatch(sequence):
                if len(sequence) < MOST_SEQUENCE_LENGTH or character == ESCAPE:
                    self._sequence = sequence
                return True
        self._sequence = "" if character == ESCAPE else None
        return character == ESCAPE

    def _add(self, text: str) -> None:
        if self._too_long or len((self.typed + text).encode()) > self._most_bytes:
            self._too_long = True
        else:
            self.typed += text
            self._unechoed.append(text)

    def _erase_last(self) -> None:
        """An emoji of several code points goes whole."""
        end = self.typed[-LONGEST_GRAPHEME:]
        graphemes, _ = split_graphemes(end)
        last = 2 if _FLAG.search(end) else len(end) - graphemes[-1][0] if graphemes else 0
        self._keep(self.typed[: len(self.typed) - last])

    def _keep(self, start: str) -> None:
        self._unechoed.append("\b \b" * cell_len(self.typed[len(start) :]))
        self.typed = start
        if not start:
            self._too_long = False
