"""A list of things to do, each of which may have a key of its own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.widgets import OptionList

from sshgame.tui.drawing import ACCENT, DIM, TEXT, Line, line_width, spans_of
from sshgame.tui.widgets.content import fit_line
from sshgame.tui.widgets.row_list import RowList

MARGINS = 3
"""The columns that the cursor's mark and the right margin take."""


class Item(NamedTuple):
    label: Line
    action: Callable[[], object] | None = None
    key: str = ""
    """A character that chooses it at once, shown beside it."""
    detail: Line = ""
    """Shown at the right, in the room that the label leaves."""


def _looks(items: Sequence[Item]) -> list[object]:
    return [(item.label, item.key, item.detail) for item in items]


class ActionList(RowList):
    """Runs an item's action when it is chosen: by Enter, by a click or by its key."""

    def __init__(
        self,
        items: Sequence[Item] = (),
        *,
        empty: str = "",
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.items: Sequence[Item] = ()
        self.empty = empty
        self.set_items(items)

    @property
    def room(self) -> int:
        """The width that a key, a label and its detail share."""
        return self.scrollable_content_region.width - MARGINS

    @property
    def marked_label(self) -> Line | None:
        """The label of the row that Enter would choose."""
        return self.items[self.highlighted or 0].label if self.items else None

    def set_items(self, items: Sequence[Item]) -> None:
        """The cursor follows its row, so that Enter does not choose one that slid under it."""
        old, label, place = self.items, self.marked_label, self.highlighted or 0
        self.items = items
        if _looks(items) != _looks(old):
            labels = [item.label for item in items]
            moved = label in labels and label not in labels[place : place + 1]
            self.rows_changed(len(items), labels.index(label) if label and moved else place)
        if self.is_mounted and bool(old) != bool(items):
            self.refresh_bindings()

    def line_at(self, index: int, width: int, *, marked: bool) -> Line:
        item, room = self.items[index], max(width - MARGINS, 1)
        key = [(f"{item.key:1}  ", ACCENT)] if any(each.key for each in self.items) else []
        label = fit_line([*key, *spans_of(item.label)], room)
        detail = fit_line(spans_of(item.detail, DIM), room - line_width(label) - 1)
        gap = " " * (room - line_width(label) - line_width(detail))
        return [("▸ " if marked else "  ", TEXT), *label, (gap, TEXT), *detail]

    def choose_by_key(self, key: str) -> bool:
        """Run the item that has this key, and return whether one has. The cursor stays."""
        item = next((item for item in self.items if item.key == key.lower()), None)
        if item and item.action:
            item.action()
        return item is not None

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and self.choose_by_key(event.character or ""):
            event.stop()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self.items) and (run := self.items[event.option_index].action):
            run()
