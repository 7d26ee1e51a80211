"""An ASCII stand-in for each glyph, ours or a stock widget's."""

import unicodedata

from sshgame.tui.drawing.cells import TAIL, Cells

_CHOSEN = {
    ".": "∙·…▁▂",
    "o": "◦○●",
    "X": "✕✘",
    "@": "◉",
    "#": "░█▇▆",
    "=": "▪▰▃▄▅",
    "_": "▫",
    ">": "▸→›▶►",
    "<": "◂←‹◀◄",
    "^": "▴↑▲",
    "v": "▾↓▼",
    "-": "–—−▔",
    "|": "▐▌▊▎▏▕",
    "/": "↗↙",
    "\\": "↖↘",
    "+": "✛",
    "*": "★✶•✓✔",
    "~": "≈∼",
    "'": "‘’",
    '"': "“”",
}


def _for_box_drawing(glyph: str) -> str:
    name = unicodedata.name(glyph)
    across = any(word in name for word in ("HORIZONTAL", "LEFT", "RIGHT"))
    down = any(word in name for word in ("VERTICAL", " UP", " DOWN"))
    if across == down:
        return "+"
    return "-" if across else "|"


_SYMBOLS = str.maketrans(
    {chr(code): _for_box_drawing(chr(code)) for code in range(0x2500, 0x2580)}
    | {chr(code): "#" for code in range(0x2580, 0x25A0)}
    | {chr(code): "*" for code in (*range(0x2190, 0x219A), *range(0x25A0, 0x2600))}
    | {glyph: plain for plain, glyphs in _CHOSEN.items() for glyph in glyphs}
)


def without_symbols(cells: Cells) -> Cells:
    """Lines, blocks and arrows become ASCII. Letters stay."""
    if isinstance(cells, str):
        return cells.translate(_SYMBOLS)
    return tuple(cell.translate(_SYMBOLS) for cell in cells)


def to_ascii(cells: Cells) -> str:
    """One ASCII character for each cell."""
    plain = without_symbols(cells)
    if isinstance(plain, str) and plain.isascii():
        return plain
    bare = ("?" if cell == TAIL else unicodedata.normalize("NFD", cell)[0] for cell in plain)
    return "".join(bare).encode("ascii", "replace").decode()
