"""Textual's own events, made from what the parser has read."""

import unicodedata
from functools import lru_cache

from textual import events
from textual.keys import KEY_NAME_REPLACEMENTS

from sshgame.tui.host.input.parser import JOINERS, Click, Input, Paste, Release, Wheel

_CHARACTERS = {"space": " ", "enter": "\r", "tab": "\t", "escape": "\x1b", "backspace": "\x08"}


@lru_cache(maxsize=512)
def key_name(key: str) -> str:
    """The name that bindings use. Caps Lock and full-width forms make no difference to it."""
    if len(key) > 1:
        return key
    plain = unicodedata.normalize("NFKC", key).lower()
    if len(plain) != 1 or not plain.isascii():
        plain = key
    if plain.isalnum():
        return plain
    name = unicodedata.name(plain, "unknown").lower().replace("-", "_").replace(" ", "_")
    return KEY_NAME_REPLACEMENTS.get(name, name)


def _pasted_line(text: str) -> str:
    spaced = (" " if each.isspace() else each for each in text.strip("\r\n"))
    return "".join(each for each in spaced if each.isprintable() or each in JOINERS)


def _mouse_event(kind: type[events.MouseEvent], x: int, y: int, button: int) -> events.Event:
    return kind(None, x, y, 0, 0, button, shift=False, meta=False, ctrl=False)


def to_event(item: Input) -> events.Event:
    match item:
        case str() if item in JOINERS:
            # A text field takes only printable characters as keys.
            return events.Paste(item)
        case str():
            return events.Key(key_name(item), item if len(item) == 1 else _CHARACTERS.get(item))
        case Paste(text):
            return events.Paste(_pasted_line(text))
        case Click(x, y):
            return _mouse_event(events.MouseDown, x, y, 1)
        case Release(x, y):
            return _mouse_event(events.MouseUp, x, y, 1)
        case Wheel(x, y, down):
            return _mouse_event(events.MouseScrollDown if down else events.MouseScrollUp, x, y, 0)
    raise ValueError(f"Textual has no event for {item}")
