"""What one client's terminal can show."""

from typing import NamedTuple

from sshgame.channel import Terminal

_TRUECOLOR_TERMS = ("direct", "truecolor", "kitty", "ghostty", "alacritty", "wezterm", "foot")
_OLD_TERMS = ("vt1", "vt2", "vt3", "vt4", "vt5", "dumb", "unknown")


class TerminalCapabilities(NamedTuple):
    depth: str = "truecolor"
    """`truecolor`, `256`, `16` or `none`."""
    unicode: bool = True
    wide_symbols: bool = False
    """It draws lines and blocks two columns wide, as is usual in East Asia. They give way to
    ASCII, while people's own text stays as it is."""

    @property
    def shapes(self) -> bool:
        """Whether pictures made of block characters will come out."""
        return self.unicode and not self.wide_symbols and self.depth != "none"


def detect_capabilities(terminal: Terminal) -> TerminalCapabilities:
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
    utf8 = not terminal.locale or "utf8" in terminal.locale.lower().replace("-", "")
    # The fonts of the Linux console lack most of the glyphs.
    return TerminalCapabilities(depth, unicode=utf8 and not old and term != "linux")
