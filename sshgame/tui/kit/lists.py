"""Lists to choose from, and text to scroll through."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from sshgame.tui.engine.canvas import Canvas, Line, line_width, spans_of
from sshgame.tui.engine.inks import ACCENT, CURSOR, DIM, TEXT

_STEPS = {"up": -1, "k": -1, "wheelup": -1, "down": 1, "j": 1, "wheeldown": 1}


def _moved(key: str, position: int, last: int, page: int) -> int | None:
    step = {"pageup": -page, "pagedown": page, "home": -last, "end": last, **_STEPS}.get(key)
    return None if step is None else max(min(position + step, last), 0)


def _mark_overflow(canvas: Canvas, area: Region, top: int, total: int, bg: str) -> None:
    if top:
        canvas.put(area.right - 1, area.y, "▴", ACCENT.on(bg))
    if top + area.height < total:
        canvas.put(area.right - 1, area.bottom - 1, "▾", ACCENT.on(bg))


class Item(NamedTuple):
    label: Line
    action: Callable[[], object] | None = None
    key: str = ""
    """A key that chooses it at once, shown beside it."""
    detail: Line = ""
    """Shown at the right."""


class Choices:
    """A list with a cursor. Replace `items` whenever they change: the cursor stays."""

    def __init__(self, items: Sequence[Item] = ()) -> None:
        self.items = items
        self.index = 0
        self._top, self._height = 0, 1

    def press(self, key: str) -> bool:
        """Whether the key was the list's."""
        keys = [item.key for item in self.items]
        moved = _moved(key, self.index, len(keys) - 1, self._height)
        if key.lower() in keys:
            self.choose(keys.index(key.lower()))
        elif moved is not None:
            self.index = moved
        elif key == "enter" and keys:
            self.choose(min(self.index, len(keys) - 1))
        else:
            return False
        return True

    def choose(self, index: int, *_: int) -> None:
        self.index = index
        if action := self.items[index].action:
            action()

    def draw(self, canvas: Canvas, area: Region, bg: str = "page", *, active: bool = True) -> None:
        self._height = area.height
        self.index = max(min(self.index, len(self.items) - 1), 0)
        top = min(self._top, self.index, max(len(self.items) - area.height, 0))
        top = self._top = max(top, self.index - area.height + 1)
        keyed = any(item.key for item in self.items)
        for index, item in enumerate(self.items[top : top + area.height], top):
            row = Region(area.x, area.y + index - top, area.width, 1)
            current = active and index == self.index
            label = [("▸ " if current else "  ", TEXT), *spans_of(item.label)]
            if keyed:
                label.insert(1, (f"{item.key:1}  ", ACCENT))
            detail = [*spans_of(item.detail, DIM), (" ", DIM)]
            if current:
                label, detail = ([(text, CURSOR) for text, _ in part] for part in (label, detail))
            ground = "cursor" if current else bg
            canvas.fill(row, ground)
            end = canvas.line(row, 0, label, on=ground) + 1
            if line_width(detail) > 1:
                rest = Region(end, row.y, max(row.right - end, 0), 1)
                canvas.line(rest, 0, detail, align="right", on=ground)
            canvas.hotspot(row, partial(self.choose, index))
        _mark_overflow(canvas, area, top, len(self.items), bg)


class Scroller:
    """Remembers how far some lines have been scrolled."""

    def __init__(self) -> None:
        self.top = 0
        self._last, self._height = 0, 1

    def press(self, key: str) -> bool:
        moved = _moved("pagedown" if key == "space" else key, self.top, self._last, self._height)
        if moved is not None:
            self.top = moved
        return moved is not None

    def draw(self, canvas: Canvas, area: Region, lines: Sequence[Line]) -> None:
        self._last, self._height = max(len(lines) - area.height, 0), area.height
        self.top = min(self.top, self._last)
        for row, line in enumerate(lines[self.top : self.top + area.height]):
            canvas.line(area, row, line)
        _mark_overflow(canvas, area, self.top, len(lines), "page")
