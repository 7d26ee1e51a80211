"""A row of tabs. Textual's `Tabs` would be half of a page's widgets."""

from collections.abc import Sequence
from functools import partial

from textual.message import Message

from sshgame.tui.drawing import CHOSEN, TEXT, Canvas, Region, width_of
from sshgame.tui.widgets.drawn import DrawnWidget


class TabBar(DrawnWidget):
    class Changed(Message):
        """Another tab is chosen."""

    def __init__(self, titles: Sequence[str], chosen: int) -> None:
        super().__init__()
        self._titles = titles
        self.chosen = chosen

    def choose(self, index: int, *_click: int) -> None:
        """Past either end, it goes round."""
        self.chosen = index % len(self._titles)
        self.refresh()
        self.post_message(self.Changed())

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "title")
        margin = " " if self.screen.has_class("-narrow") else "  "
        labels = [f"{margin}{title}{margin}" for title in self._titles]
        widths = [width_of(label) for label in labels]
        # Where they do not all fit, the chosen one is kept in sight.
        x = max((canvas.width - sum(widths)) // 2, 0)
        x = min(x, canvas.width - sum(widths[: self.chosen + 1]))
        for index, label in enumerate(labels):
            canvas.hotspot(Region(x, 0, widths[index], 1), partial(self.choose, index))
            x = canvas.put(x, 0, label, CHOSEN if index == self.chosen else TEXT.on("title"))
