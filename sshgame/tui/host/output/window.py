"""The title of the client's window, and the notifications that its terminal shows."""

from sshgame.text import sanitize
from sshgame.tui.drawing import fit
from sshgame.tui.drawing.cells import to_cells
from sshgame.tui.host.output.ascii import to_ascii

LONGEST_TEXT = 120

_SAVE_TITLE = "\x1b[22;2t"
# A terminal that cannot save a title is left with an empty one, and not with ours.
RESTORE_TITLE = "\x1b]2;\x1b\\\x1b[23;2t"
# Any other might print these sequences as text.
_WINDOWED_TERMS = (
    "xterm",
    "screen",
    "tmux",
    "rxvt",
    "foot",
    "alacritty",
    "wezterm",
    "kitty",
    "ghostty",
    "contour",
    "putty",
    "mintty",
    "konsole",
    "gnome",
    "vte",
    "iterm",
    "st-",
)
_TERMS_WITH_OSC_777 = ("rxvt", "foot")


class Window:
    """Each method returns what to send. The title is left alone until there is one to show."""

    __slots__ = ("_term", "_title")

    def __init__(self, term: str) -> None:
        self._term = term.lower()
        self._title = ""

    def set_title(self, title: str, *, unicode: bool = True) -> str:
        """An empty title puts the player's own back."""
        if title == self._title or not self._term.startswith(_WINDOWED_TERMS):
            return ""
        before, self._title = self._title, title
        if not title:
            return RESTORE_TITLE
        return f"{'' if before else _SAVE_TITLE}\x1b]2;{_safe(title, unicode)}\x1b\\"

    def notification(self, heading: str, text: str, *, unicode: bool = True) -> str:
        if not self._term.startswith(_WINDOWED_TERMS):
            return ""
        heading, text = _safe(heading, unicode), _safe(text, unicode)
        if self._term.startswith(_TERMS_WITH_OSC_777):
            return f"\x1b]777;notify;{heading};{text}\x1b\\"
        # After a digit, some terminals would read the rest as a command.
        return f"\x1b]9;{' ' if heading[:1].isdigit() else ''}{heading}: {text}\x1b\\"


def _safe(text: str, unicode: bool) -> str:
    """A semicolon separates a sequence's fields."""
    text = fit(sanitize(text).replace(";", ","), LONGEST_TEXT)
    return text if unicode else to_ascii(to_cells(text))
