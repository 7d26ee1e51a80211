"""A row of tabs. Textual's `Tabs` mounts a widget for each, and this draws them all in one."""

from collections.abc import Sequence
from functools import partial

from textual.message import Message

from sshgame.tui.drawing import CHOSEN, DIM, TEXT, Canvas, Ink, Region, width_of
from sshgame.tui.widgets.drawn import DrawnWidget

_WIDEST_MARGIN = 3
_ARROWS_WIDTH = 3


class TabStrip(DrawnWidget):
    """It takes clicks but no focus: the screen binds its keys to `step`."""

    class Changed(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, labels: Sequence[str], index: int = 0) -> None:
        super().__init__()
        self.labels = labels
        self.index = index

    def step(self, by: int) -> None:
        """Choose a neighbour. After the last tab comes the first."""
        self.choose(self.index + by)

    def choose(self, index: int) -> None:
        self.index = index % len(self.labels)
        self.refresh()
        self.post_message(self.Changed(self.index))

    def _tabs_within(self, width: int) -> dict[int, str]:
        """Where they do not all fit, the chosen one stands alone between the arrows."""
        spare = width - sum(width_of(label) + 1 for label in self.labels) - _ARROWS_WIDTH
        if spare < 0:
            return {self.index: f" {self.labels[self.index]} "}
        margin = " " * min(spare // (2 * len(self.labels)), _WIDEST_MARGIN)
        return {index: f"{margin}{label}{margin}" for index, label in enumerate(self.labels)}

    def draw(self, canvas: Canvas) -> None:
        tabs = self._tabs_within(canvas.width)
        buttons: list[tuple[str, int, Ink]] = [("◂", self.index - 1, DIM)]
        for index, tab in tabs.items():
            buttons.append((tab, index, CHOSEN if index == self.index else TEXT.on("panel")))
        buttons.append(("▸", self.index + 1, DIM))
        x = (canvas.width - sum(width_of(text) + 1 for text, _, _ in buttons) + 1) // 2
        for text, index, lettering in buttons:
            end = canvas.put(x, 0, text, lettering)
            canvas.hotspot(Region(x, 0, end - x, 1), partial(self._clicked, index))
            x = end + 1

    def _clicked(self, index: int, *_: int) -> None:
        self.choose(index)
