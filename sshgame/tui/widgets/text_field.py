"""One line of text to edit."""

import re

from textual import events
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Input

_PICTURE = (
    "[\u2190-\u2bff\U0001f000-\U0001faff©®‼⁉™][\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
)
# A flag, a keycap, or pictures that are joined into one.
_EMOJI = re.compile(f"[\U0001f1e6-\U0001f1ff]{{2}}|.\ufe0f?\u20e3|{_PICTURE}(?:\u200d{_PICTURE})*")


class TextField(Input):
    """An `Input` of limited length. The terminal's own cursor blinks for it, at no cost."""

    # The field's own size is fixed, so a longer text need not lay out and repaint the screen.
    virtual_size = Reactive(Size(0, 0))

    def __init__(
        self, value: str = "", *, limit: int, placeholder: str = "", id: str | None = None
    ) -> None:
        super().__init__(value, placeholder, max_length=limit, select_on_focus=False, id=id)
        self.cursor_blink = False
        self._limit = limit

    def on_paste(self, event: events.Paste) -> None:
        # `Input` would refuse all of a paste that is too long.
        event.text = event.text[: self._limit - len(self.value) + len(self.selected_text)]

    def _extent(self, index: int) -> tuple[int, int]:
        """The whole emoji at this index, or else the one character: an accent goes by itself."""
        spans = (emoji.span() for emoji in _EMOJI.finditer(self.value))
        return next((span for span in spans if span[0] <= index < span[1]), (index, index + 1))

    def action_delete_left(self) -> None:
        if self.selection.is_empty and self.cursor_position:
            self.delete(*self._extent(self.cursor_position - 1))
        else:
            super().action_delete_left()

    def action_delete_right(self) -> None:
        if self.selection.is_empty:
            self.delete(*self._extent(self.cursor_position))
        else:
            super().action_delete_right()

    def action_cursor_left(self, select: bool = False) -> None:
        super().action_cursor_left(select)
        if not select:
            self.cursor_position = self._extent(self.cursor_position)[0]

    def action_cursor_right(self, select: bool = False) -> None:
        super().action_cursor_right(select)
        if not select:
            self.cursor_position = self._extent(self.cursor_position - 1)[1]
