"""One client's display: the frame that it should show, and sending what has changed."""

from collections.abc import Iterable

from textual.geometry import Offset, Region, Size

from sshgame.tui.drawing import ACCENT, Canvas, wrap
from sshgame.tui.host.internals import ComposedRow
from sshgame.tui.host.output.painter import Painter
from sshgame.tui.host.output.strips import copy_strips

SMALLEST = Size(40, 20)
_TOO_SMALL = f"More room, please: {SMALLEST.width}x{SMALLEST.height} or larger. Nothing is lost."


class Display:
    __slots__ = ("_frame", "painter", "size")

    def __init__(self, size: Size, painter: Painter) -> None:
        self.size = size
        self.painter = painter
        self._frame = Canvas(0, 0)

    @property
    def layout_size(self) -> Size:
        """The size at which screens are laid out."""
        return Size(max(self.size.width, SMALLEST.width), max(self.size.height, SMALLEST.height))

    @property
    def too_small(self) -> bool:
        return self.size.width < SMALLEST.width or self.size.height < SMALLEST.height

    def copy_composed(self, size: Size | None, rows: Iterable[ComposedRow]) -> None:
        """Take what the compositor has rendered: a whole screen of this size, or a part."""
        if size is not None and size != (self._frame.width, self._frame.height):
            self._frame = Canvas(size.width, size.height)
        for x, y, strips in rows:
            copy_strips(self._frame, x, y, strips, self.painter.palette)

    def copy_drawn(self, region: Region, canvas: Canvas) -> None:
        """Take the rows that a widget has drawn on since the last time."""
        for y in canvas.touched:
            self._frame.stamp(region.x, region.y + y, canvas.rows[y], canvas.inks[y])
        canvas.touched.clear()

    def changes(self, cursor: Offset | None) -> str:
        """Return what brings the terminal up to date: nothing, until a frame fits its size."""
        if self.too_small:
            return self.painter.paint(self._notice())
        if self.size != (self._frame.width, self._frame.height):
            return ""
        return self.painter.paint(self._frame, cursor)

    def _notice(self) -> Canvas:
        canvas = Canvas(*self.size)
        top = max(canvas.height - len(wrap(_TOO_SMALL, canvas.width)), 0) // 2
        canvas.paragraph(canvas.region, top, _TOO_SMALL, ACCENT, align="center")
        return canvas
