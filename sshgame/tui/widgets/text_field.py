"""One line of text to edit."""

from textual import events
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Input


class TextField(Input):
    """An `Input` of limited length. The terminal's own cursor blinks for it, at no cost."""

    # The field's own size is fixed, so a longer text need not lay out and repaint the screen.
    virtual_size = Reactive(Size(0, 0))

    def __init__(self, value: str = "", *, limit: int, placeholder: str = "") -> None:
        super().__init__(value, placeholder, max_length=limit, select_on_focus=False, compact=True)
        self.cursor_blink = False
        self._limit = limit

    def on_paste(self, event: events.Paste) -> None:
        # `Input` would refuse all of a paste that is too long.
        event.text = event.text[: self._limit - len(self.value) + len(self.selected_text)]
