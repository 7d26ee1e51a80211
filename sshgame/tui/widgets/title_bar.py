"""The top line of a page. Textual's `Header` is four widgets and a timer."""

from sshgame.tui.drawing import STRONG, Canvas, Region
from sshgame.tui.widgets.drawn import DrawnWidget


class TitleBar(DrawnWidget):
    """The screen's `title` on the left, and its `sub_title` on the right."""

    def on_mount(self) -> None:
        for attribute in ("title", "sub_title"):
            self.watch(self.screen, attribute, self.redraw, init=False)

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "title")
        bar = Region(1, 0, canvas.width - 2, 1)
        end = canvas.line(bar, 0, self.screen.title or "", STRONG, on="title") + 2
        rest = Region(end, 0, max(bar.right - end, 0), 1)
        canvas.line(rest, 0, self.screen.sub_title or "", align="right", on="title")
