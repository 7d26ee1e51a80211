"""Reads keys, clicks and pastes from a terminal's bytes, and drops everything else.

Textual's parser replays a sequence that it does not know as keys, and buffers a paste without
limit. Here a stray report must never fire a shot.
"""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple


class Click(NamedTuple):
    """The main button has gone down."""

    x: int
    y: int


class Release(NamedTuple):
    x: int
    y: int


class Wheel(NamedTuple):
    x: int
    y: int
    down: bool


class Paste(NamedTuple):
    text: str


class CursorReport(NamedTuple):
    """The terminal's answer to where its cursor is."""

    x: int
    y: int


class Report(NamedTuple):
    """The terminal's answer to some other question, without the ESC and the terminator."""

    text: str


Input = str | Click | Release | Wheel | Paste | CursorReport | Report
"""A key is a character, or Textual's name for it, such as `up`, `enter`, `space` or `alt+b`."""

UNKNOWN = "unknown"
"""A key that was typed in another encoding than UTF-8."""
JOINERS = frozenset("\u200c\u200d") | {chr(tag) for tag in range(0xE0020, 0xE0080)}
"""Part of some words and emoji, though not printable alone."""

ESCAPE_SECONDS = 0.2
"""How long a lone Esc waits to become an arrow."""
TAIL_SECONDS = 0.7
"""How long the rest of a sequence may take."""

_LONGEST_SEQUENCE = 64
_PASTE_END = "\x1b[201~"
_CONTROLS = {
    **{chr(ord(letter) - 96): f"ctrl+{letter}" for letter in "acdekluw"},
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    " ": "space",
    "\u00a0": "space",
    "\u3000": "space",
    "\x7f": "backspace",
    "\x08": "backspace",
}
_FINALS = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "E": "begin",
    "H": "home",
    "F": "end",
}
_TILDES = {
    "1": "home",
    "2": "insert",
    "3": "delete",
    "4": "end",
    "5": "pageup",
    "6": "pagedown",
    "7": "home",
    "8": "end",
}
_KEYPAD = dict(zip("pqrstuvwxyjklmno", "0123456789*+,-./", strict=True))
_SEQUENCES = {
    **{lead + final: name for final, name in _FINALS.items() for lead in "[O"},
    **{f"[1;{held}{final}": name for final, name in _FINALS.items() for held in range(2, 9)},
    # With Shift or Ctrl held, rxvt ends these with another character.
    **{f"[{number}{final}": name for number, name in _TILDES.items() for final in "~$^@"},
    **{f"O{final}": key for final, key in _KEYPAD.items()},
    "[G": "begin",
    "[Z": "shift+tab",
    "OM": "enter",
}

# Bytes are read as Latin-1, since an old-style mouse report is not UTF-8.
_SEQUENCE = re.compile(
    r"\x1b(?:\[M[^\x1b]{3}|\[\[[A-E]|\[<[^Mm\x1b]*[Mm]|\[[0-9]{1,2}\$"
    r"|\[(?![M\[<])[^@-~\x1b]*[@-~]"
    r"|O[0-?]*[^0-?\x1b]|[ -/]+[^ -/\x1b]|[^\[O -/\x1b\x80-\xff])"
)
_SEQUENCE_START = re.compile("\x1b(?:[\\[O -/]|\\Z)")
# The one-byte forms of ESC [ and the like, raw or encoded as UTF-8.
_C1 = re.compile("\xc2?([\x90\x9b\x9c\x9d\x9e\x9f])")
_UTF8 = re.compile("[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}")
_UTF8_START = re.compile("[\xc2-\xf4][\x80-\xbf]{0,2}\\Z")
_STRING_STARTS = ("]", "P", "X", "^", "_")
# Alt with P, ] or _ sends the start of a string too. What a terminal reports begins like these.
_REPORT_OPENINGS = (
    *(f"P{valid}{kind}r" for valid in "01" for kind in "$+"),
    *("P>|", "P!|", "_G"),
    *(f"]{number};" for number in (4, 10, 11, 12, 52)),
)
_STRING_END = re.compile("\x07|\x1b\\\\|\xc2\x9c")
_MOUSE = re.compile(r"\[<([0-9]{1,3});([0-9]{1,4});([0-9]{1,4})([Mm])")
_CURSOR_REPORT = re.compile(r"\[([0-9]{1,4});([0-9]{1,4})R")
_ANY_RELEASED, _WHEEL_UP, _WHEEL_DOWN = 3, 64, 65


class _Reading(Enum):
    KEYS = auto()
    AFTER_ESCAPE = auto()
    """A lone Esc has been passed on, and the rest of its sequence may yet come."""
    PASTE = auto()
    REPORT = auto()


class InputParser:
    """Has no clock: after `patience` seconds without input, its owner calls `expire`."""

    __slots__ = ("_after_invisible", "_held", "_limit", "_pasted", "_reading")

    def __init__(self, paste_limit: int) -> None:
        self._limit = paste_limit
        self._held = self._pasted = ""
        self._reading = _Reading.KEYS
        self._after_invisible = False

    @property
    def patience(self) -> float | None:
        """None while nothing is half read."""
        if self._reading is _Reading.KEYS and self._held in ("", "\x1b"):
            return ESCAPE_SECONDS if self._held else None
        return TAIL_SECONDS

    @property
    def between_keys(self) -> bool:
        """Whether the next byte starts something new."""
        return not self._held and self._reading in (_Reading.KEYS, _Reading.AFTER_ESCAPE)

    def expire(self) -> list[Input]:
        """Give up on what is half read, and return what it amounts to."""
        held, reading, pasted = self._held, self._reading, self._pasted
        self._held, self._reading, self._pasted = "", _Reading.KEYS, ""
        if reading is _Reading.KEYS and held == "\x1b":
            self._reading = _Reading.AFTER_ESCAPE
            return ["escape"]
        if _UTF8_START.match(held):
            return [UNKNOWN]
        if reading is _Reading.KEYS and held[1:2] in _STRING_STARTS:
            return [key for character in held[2:] for key in self._key(character)]
        if reading is _Reading.REPORT:
            return [Report(pasted)]
        return [Paste(pasted.encode("latin-1").decode(errors="ignore"))] if pasted else []

    def feed(self, data: bytes) -> list[Input]:
        """Return whatever these bytes complete."""
        text = data.decode("latin-1")
        found: list[Input] = []
        if self._reading is _Reading.AFTER_ESCAPE and text:
            self._reading = _Reading.KEYS
            self._held = "\x1b" if text.startswith(("[", "O", *_REPORT_OPENINGS)) else ""
        elif self._reading is _Reading.KEYS and self._held == "\x1b" and _is_typed_alone(text):
            # Alt sends its Esc in one packet with the key, so these were two keys.
            self._held = ""
            found.append("escape")
        text, self._held = self._held + text, ""
        at = 0
        while at < len(text):
            if self._reading is not _Reading.KEYS:
                at = self._read_string(text, at, found)
            elif text[at] == "\x1b":
                at = self._read_sequence(text, at, found)
            elif text[at] < "\x80":
                found += self._key(text[at])
                at += 2 if text.startswith("\r\n", at) else 1
            elif control := _C1.match(text, at):
                text, at = "\x1b" + chr(ord(control[1]) - 0x40) + text[control.end() :], 0
            else:
                at = self._read_utf8(text, at, found)
        return found

    def _read_utf8(self, text: str, at: int, found: list[Input]) -> int:
        if whole := _UTF8.match(text, at):
            character = whole[0].encode("latin-1").decode(errors="ignore")
            found += self._key(character) if character else [UNKNOWN]
            return whole.end()
        if _UTF8_START.match(text, at):
            self._held = text[at:]
            return len(text)
        found.append(UNKNOWN)
        return at + 1

    def _read_sequence(self, text: str, at: int, found: list[Input]) -> int:
        whole = _SEQUENCE.match(text, at)
        if whole is None:
            if not _SEQUENCE_START.match(text, at):
                found.append("escape")
                return at + 1
            following = text.find("\x1b", at + 1)
            if following < 0:
                self._held = text[at : at + _LONGEST_SEQUENCE]
            return following if following >= 0 else len(text)
        body = whole[0][1:]
        if body in _SEQUENCES:
            found.append(_SEQUENCES[body])
        elif body == "[200~":
            self._reading = _Reading.PASTE
        elif body in _STRING_STARTS:
            return self._begin_report(text, at + 1)
        elif mouse := _MOUSE.fullmatch(body):
            button, column, row = map(int, mouse.groups()[:3])
            if mouse[4] == "M" or button == 0:
                found += _mouse(button if mouse[4] == "M" else _ANY_RELEASED, column, row)
        elif body.startswith("[M"):
            found += _mouse(*(ord(character) - 32 for character in body[2:]))
        elif report := _CURSOR_REPORT.fullmatch(body):
            found.append(CursorReport(int(report[2]) - 1, int(report[1]) - 1))
        elif len(body) == 1 and (body.isalnum() or body == "?"):
            found.append(f"alt+{body}")
        return whole.end()

    def _begin_report(self, text: str, at: int) -> int:
        rest = text[at : at + _LONGEST_SEQUENCE]
        if rest.startswith(_REPORT_OPENINGS) or _STRING_END.search(rest):
            self._reading = _Reading.REPORT
            return at
        if any(opening.startswith(rest) for opening in _REPORT_OPENINGS):
            self._held = "\x1b" + rest
            return len(text)
        return at + 1

    def _read_string(self, text: str, at: int, found: list[Input]) -> int:
        """Read on through a paste, or through a report that ends with a terminator."""
        if self._reading is _Reading.PASTE:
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
        self._pasted = (self._pasted + text[at:end])[: self._limit]
        if finished:
            found += self.expire()
        return after

    def _key(self, character: str) -> list[Input]:
        """An input method may type a placeholder, and rub it out. Both count, or neither does."""
        after_invisible, self._after_invisible = self._after_invisible, False
        if name := _CONTROLS.get(character):
            return [] if name == "backspace" and after_invisible else [name]
        if character.isprintable() or character in JOINERS:
            return [character]
        category = unicodedata.category(character)
        self._after_invisible = category not in ("Cc", "Zs")
        # As a paste it reaches a text field, and presses nothing elsewhere.
        return [Paste(" ")] if category == "Zs" else []


def _is_typed_alone(text: str) -> bool:
    """Whether what follows an Esc cannot be the rest of a sequence."""
    return bool(text) and text[0] not in ("[", "O", "(", ")", "\x1b", *_STRING_STARTS)


def _mouse(button: int, column: int, row: int) -> list[Input]:
    # An old-style report cannot count past 223, and then gives a position below 1.
    if column < 1 or row < 1:
        return []
    if button in (_WHEEL_UP, _WHEEL_DOWN):
        return [Wheel(column - 1, row - 1, down=button == _WHEEL_DOWN)]
    if button == _ANY_RELEASED:
        return [Release(column - 1, row - 1)]
    return [Click(column - 1, row - 1)] if button == 0 else []
