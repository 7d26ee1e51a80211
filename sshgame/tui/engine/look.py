"""What one client's terminal can show, and the codes that make it do so."""

import unicodedata
from functools import cache
from typing import NamedTuple

from sshgame.channel import Terminal
from sshgame.tui.engine.inks import COLOURS, INKS

DEPTHS = ("truecolor", "256", "16", "none")
_TRUECOLOR_TERMS = ("direct", "truecolor", "kitty", "ghostty", "alacritty", "wezterm", "foot")
_OLD_TERMS = ("vt1", "vt2", "vt3", "vt4", "vt5", "dumb", "unknown")


class Look(NamedTuple):
    depth: str = "truecolor"
    ascii: bool = False

    @property
    def shapes(self) -> bool:
        """Whether pictures made of block characters will come out."""
        return not self.ascii and self.depth != "none"


def detect_look(terminal: Terminal) -> Look:
    term = terminal.term.lower()
    old = not term or term.startswith(_OLD_TERMS)
    if terminal.no_color or old or term.endswith(("-m", "-mono")):
        depth = "none"
    elif terminal.colorterm.lower() in ("truecolor", "24bit") or any(
        name in term for name in _TRUECOLOR_TERMS
    ):
        depth = "truecolor"
    else:
        depth = "256" if "256" in term else "16"
    # Many clients send no locale at all, and nearly all of those speak UTF-8.
    unicode = not terminal.locale or "utf8" in terminal.locale.lower().replace("-", "")
    # The fonts of the Linux console lack most of the glyphs.
    return Look(depth, old or term == "linux" or not unicode)


def _cube(index: int) -> str:
    levels = ("00", "5f", "87", "af", "d7", "ff")
    return "".join(levels[(index - 16) // step % 6] for step in (36, 6, 1)) if index < 232 else ""


def _colour_code(name: str, depth: str, base: int) -> str:
    colour = COLOURS[name]
    # A colour that the 256 have exactly is sent in their shorter form.
    if depth == "truecolor" and colour.rgb != _cube(colour.of_256):
        return f"{base + 8};2;" + ";".join(map(str, bytes.fromhex(colour.rgb)))
    if depth != "16":
        return f"{base + 8};5;{colour.of_256}"
    return str(base + colour.of_16 % 8 + 60 * (colour.of_16 // 8))


@cache
def _pen(depth: str, code: str) -> tuple[str, ...]:
    ink = INKS[code]
    # Bold black is grey on many terminals, and unreadable on a light square.
    weight = "1" if ink.bold and not (depth == "16" and ink.fg == "dark") else "22"
    if depth == "none":
        return weight, "7" if COLOURS[ink.bg].reverses else "27"
    return weight, _colour_code(ink.fg, depth, 30), _colour_code(ink.bg, depth, 40)


@cache
def change_ink(depth: str, old: str | None, new: str) -> str:
    """The shortest code from one ink to another."""
    wanted = _pen(depth, new)
    held = _pen(depth, old) if old is not None else None
    if held is None or (depth == "none" and held != wanted):
        # A VT100 can switch attributes off only all at once.
        parts = ["0", *(part for part in wanted if part not in ("22", "27"))]
    else:
        parts = [part for part, had in zip(wanted, held, strict=True) if part != had]
    return f"\x1b[{';'.join(parts)}m" if parts else ""


_PLAIN = {
    ".": "∙·…▁▂",
    "o": "◦",
    "X": "✕",
    "@": "◉",
    "#": "░█▇▆",
    "=": "▪▰▃▄▅",
    "_": "▫",
    ">": "▸→›",
    "<": "◂←‹",
    "^": "▴↑",
    "v": "▾↓",
    "-": "─–—−",
    "|": "│▐▌",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼✛",
    "*": "✶",
    "~": "≈∼",
    "'": "‘’",
    '"': "“”",
}
_TO_ASCII = str.maketrans({glyph: plain for plain, glyphs in _PLAIN.items() for glyph in glyphs})


def to_ascii(cells: str) -> str:
    """One ASCII character for each cell."""
    plain = cells.translate(_TO_ASCII).replace("\0", "?")
    if plain.isascii():
        return plain
    bare = "".join(unicodedata.normalize("NFD", character)[0] for character in plain)
    return bare.encode("ascii", "replace").decode()
