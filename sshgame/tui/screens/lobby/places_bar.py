"""The lobby's links to other pages, where its list has no room for them."""

from collections.abc import Sequence
from functools import partial

from sshgame.tui.drawing import ACCENT, Canvas, Region, line_width
from sshgame.tui.widgets import DrawnWidget, Item

_WIDEST_GAP = 6


class PlacesBar(DrawnWidget):
    """Each item's key and label, shared evenly between its rows. A click runs the item."""

    def __init__(self, items: Sequence[Item]) -> None:
        super().__init__()
        self._items = items

    def draw(self, canvas: Canvas) -> None:
        in_a_row = len(self._items) // max(canvas.height, 1)
        for y in range(canvas.height):
            self._draw_row(canvas, y, self._items[y * in_a_row : (y + 1) * in_a_row])

    def _draw_row(self, canvas: Canvas, y: int, items: Sequence[Item]) -> None:
        widths = [len(item.key) + 1 + line_width(item.label) for item in items]
        gap = min((canvas.width - 2 - sum(widths)) // max(len(items) - 1, 1), _WIDEST_GAP)
        x = (canvas.width - sum(widths) - gap * (len(items) - 1)) // 2
        for item, width in zip(items, widths, strict=True):
            area = Region(x, y, width, 1)
            canvas.line(area, 0, item.label, align="right")
            canvas.put(x, y, item.key, ACCENT)
            canvas.hotspot(area, partial(self._clicked, item))
            x += width + gap

    def _clicked(self, item: Item, *_: int) -> None:
        self.client.simulate_key(item.key)
