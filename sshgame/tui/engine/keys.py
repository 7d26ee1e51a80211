"""Reads keys, clicks and pastes from a terminal's bytes, and drops everything else.

Textual's parser replays a sequence that it does not know as keys, and buffers a paste without
limit. Here a stray report must never fire a shot.
"""

import codecs
import re
from typing import NamedTuple


class Click(NamedTuple):
    x: int
    y: int


class Paste(NamedTuple):
    text: str


Input = str | Click | Paste
"""A key is a printable character, or a name such as `up`, `enter` or `space`."""

ESCAPE_SECONDS = 0.2
"""How long a lone Esc waits to become an arrow."""
TAIL_SECONDS = 0.7
"""How long the rest of a sequence may take."""
_LONGEST_SEQUENCE = 64
_PASTE_END = "\x1b[201~"

_CONTROLS = {
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    " ": "space",
    "\x7f": "backspace",
    "\x08": "backspace",
    "\x03": "ctrl+c",
    "\x0c": "ctrl+l",
    "\x15": "ctrl+u",
    "\x17": "ctrl+w",
}
_FINALS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_TILDES = {"1": "home", "3": "delete", "4": "end", "5": "pageup", "6": "pagedown"}
_SEQUENCES = {
    **{lead + final: name for final, name in _FINALS.items() for lead in "[O"},
    **{f"[1;{held}{final}": name for final, name in _FINALS.items() for held in range(2, 9)},
    **{f"[{number}~": name for number, name in _TILDES.items()},
    "[7~": "home",
    "[8~": "end",
    "[Z": "shift+tab",
    "OM": "enter",
}
# The one-byte forms of ESC [ and the like, raw or encoded as UTF-8.
_C1 = {
    base + byte: "\x1b" + chr(byte - 0x40)
    for byte in b"\x90\x9b\x9c\x9d\x9e\x9f"
    for base in (0, 0xDC00)
}
_SEQUENCE = re.compile(
    r"\x1b(?:\[M[^\x1b]{3}|\[\[[A-E]|\[<[^Mm\x1b]*[Mm]|\[(?![M\[<])[^@-~\x1b]*[@-~]"
    r"|O[0-?]*[^0-?\x1b]|[ -/]+[^ -/\x1b]|[^\[O -/\x1b])"
)
_STRING_END = re.compile(r"\x07|\x1b\\")
_MOUSE = re.compile(r"\[<([0-9]{1,3});([0-9]{1,4});([0-9]{1,4})M")
_WHEEL = {64: "wheelup", 65: "wheeldown"}


class KeyReader:
    """Has no clock: after `patience` seconds without input, its owner calls `expire`."""

    __slots__ = ("_decoder", "_held", "_limit", "_mode", "_pasted")

    def __init__(self, paste_limit: int) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._limit = paste_limit
        self._held = self._pasted = ""
        self._mode = "keys"

    @property
    def patience(self) -> float | None:
        if self._mode == "keys" and self._held in ("", "\x1b"):
            return ESCAPE_SECONDS if self._held else None
        return TAIL_SECONDS

    def expire(self) -> list[Input]:
        held, mode, pasted = self._held, self._mode, self._pasted
        self._held, self._mode, self._pasted = "", "keys", ""
        if mode == "keys" and held == "\x1b":
            self._mode = "escaped"
            return ["escape"]
        return [Paste(pasted)] if pasted else []

    def feed(self, data: bytes) -> list[Input]:
        text = self._decoder.decode(data)
        if not text.isascii():
            text = text.translate(_C1)
        if self._mode == "escaped" and text:
            # On a slow link this may be the tail of the Esc that was given up on.
            self._held, self._mode = "\x1b" if text[0] in "[O" else "", "keys"
        text, self._held = self._held + text, ""
        found: list[Input] = []
        at = 0
        while at < len(text):
            if self._mode != "keys":
                at = self._read_string(text, at, found)
            elif text[at] == "\x1b":
                at = self._read_sequence(text, at, found)
            else:
                if text[at] in _CONTROLS or text[at].isprintable():
                    found.append(_CONTROLS.get(text[at], text[at]))
                at += 1
        return found

    def _read_sequence(self, text: str, at: int, found: list[Input]) -> int:
        whole = _SEQUENCE.match(text, at)
        if whole is None:
            following = text.find("\x1b", at + 1)
            if following == at + 1:
                found.append("escape")
            if following < 0:
                self._held = text[at : at + _LONGEST_SEQUENCE]
            return following if following >= 0 else len(text)
        body = whole[0][1:]
        if body in _SEQUENCES:
            found.append(_SEQUENCES[body])
        elif body == "[200~":
            self._mode = "paste"
        elif body in ("]", "P", "X", "^", "_"):
            self._mode = "report"
        elif mouse := _MOUSE.fullmatch(body):
            found += _mouse(*map(int, mouse.groups()))
        elif body.startswith("[M"):
            found += _mouse(*(ord(character) - 32 for character in body[2:]))
        return whole.end()

    def _read_string(self, text: str, at: int, found: list[Input]) -> int:
        """Read on through a paste, or through a report that ends with a terminator."""
        if self._mode == "paste":
            end = text.find(_PASTE_END, at)
            after = end + len(_PASTE_END)
        else:
            terminator = _STRING_END.search(text, at)
            end, after = terminator.span() if terminator else (-1, -1)
        finished = end >= 0
        if not finished:
            # The terminator itself may arrive in pieces.
            begun = text.rfind("\x1b", max(at, len(text) - len(_PASTE_END)))
            end, after = begun if begun >= 0 else len(text), len(text)
            self._held = text[end:]
        if self._mode == "paste":
            self._pasted = (self._pasted + text[at:end])[: self._limit]
        if finished:
            found += self.expire()
        return after


def _mouse(button: int, column: int, row: int) -> list[Input]:
    if button in _WHEEL:
        return [_WHEEL[button]]
    return [Click(column - 1, row - 1)] if button == 0 else []
