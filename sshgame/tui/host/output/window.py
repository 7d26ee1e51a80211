"""The title of the client's window, its bell, and the notifications that its terminal shows."""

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
    """Set what is wanted, and then send `changes`. The title is left alone until there is one."""

    __slots__ = ("_shown_title", "_term", "bell", "notification", "title")

    def __init__(self, term: str) -> None:
        self.title = ""
        """An empty title puts the player's own back."""
        self.notification: tuple[str, str] | None = None
        """A heading and a text, for the desktop."""
        self.bell = False
        self._term = term.lower()
        self._shown_title = ""

    def changes(self, unicode: bool) -> str:
        data = ""
        if self.title != self._shown_title or self.notification:
            if self._term.startswith(_WINDOWED_TERMS):
                data = self._title_change(unicode) + self._notification(unicode)
            self._shown_title, self.notification = self.title, None
        if self.bell:
            self.bell, data = False, data + "\a"
        return data

    def restore(self) -> str:
        self.title, self.notification, self.bell = "", None, False
        return self.changes(unicode=False)

    def _title_change(self, unicode: bool) -> str:
        if self.title == self._shown_title:
            return ""
        if not self.title:
            return RESTORE_TITLE
        save = "" if self._shown_title else _SAVE_TITLE
        return f"{save}\x1b]2;{_safe(self.title, unicode)}\x1b\\"

    def _notification(self, unicode: bool) -> str:
        if not self.notification:
            return ""
        heading, text = (_safe(each, unicode) for each in self.notification)
        if self._term.startswith(_TERMS_WITH_OSC_777):
            return f"\x1b]777;notify;{heading};{text}\x1b\\"
        # After a digit, some terminals would read the rest as a command.
        return f"\x1b]9;{' ' if heading[:1].isdigit() else ''}{heading}: {text}\x1b\\"


def _safe(text: str, unicode: bool) -> str:
    """A semicolon separates a sequence's fields."""
    text = fit(sanitize(text).replace(";", ","), LONGEST_TEXT)
    return text if unicode else to_ascii(to_cells(text))
