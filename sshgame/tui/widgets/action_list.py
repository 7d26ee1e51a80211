"""A list of things to do, each of which may have a key of its own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from sshgame.tui.drawing import ACCENT, DIM, TEXT, Line, line_width, spans_of
from sshgame.tui.widgets.content import fit_line, to_content

MARGINS = 3
"""The columns that the cursor's mark and the right margin take."""


class Item(NamedTuple):
    label: Line
    action: Callable[[], object] | None = None
    key: str = ""
    """A character that chooses it at once, shown beside it."""
    detail: Line = ""
    """Shown at the right, in the room that the label leaves."""


class _Row(Visual):
    """One line, with its detail at the right edge."""

    def __init__(self, item: Item, *, key_column: bool) -> None:
        key = [(f"{item.key:1}  ", ACCENT)] if key_column else []
        self._label = [*key, *spans_of(item.label)]
        self._detail = spans_of(item.detail, DIM)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return line_width(self._label) + line_width(self._detail) + MARGINS + 1

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        room = max(width - MARGINS, 1)
        label = fit_line(self._label, room)
        detail = fit_line(self._detail, room - line_width(label) - 1)
        gap = " " * (room - line_width(label) - line_width(detail))
        # The stylesheet makes the row under the cursor bold, and gives it one colour.
        row = to_content([("▸ " if style.bold else "  ", TEXT), *label, (gap, TEXT), *detail])
        return (Content(row.plain) if style.bold else row).render_strips(width, 1, style, options)


def _looks(items: Sequence[Item]) -> list[object]:
    return [(item.label, item.key, item.detail) for item in items]


class ActionList(OptionList):
    """Runs an item's action when it is chosen: by Enter, by a click or by its key."""

    BINDINGS = [
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
    ]

    def __init__(
        self,
        items: Sequence[Item] = (),
        *,
        empty: str = "",
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes, markup=False)
        self.items: Sequence[Item] = ()
        self.empty = empty
        """Shown while there are no items."""
        self._empty_shown = ""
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
        if not items and (old or self.empty != self._empty_shown):
            self._empty_shown = self.empty
            self.set_options([Option(to_content([(self.empty, DIM)]), disabled=True)])
        elif _looks(items) != _looks(old):
            key_column = any(item.key for item in items)
            self.set_options(_Row(item, key_column=key_column) for item in items)
            labels = [item.label for item in items]
            moved = label in labels and label not in labels[place : place + 1]
            self.highlighted = (
                labels.index(label) if label and moved else min(place, len(items) - 1)
            )
        if self.is_mounted and bool(old) != bool(items):
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self.items) if action == "select" else True

    def choose_by_key(self, key: str) -> bool:
        """Run the item that has this key, and return whether one has. The cursor stays."""
        item = next((item for item in self.items if item.key == key.lower()), None)
        if item:
            self.run_item(item)
        return item is not None

    def run_item(self, item: Item) -> None:
        if item.action:
            item.action()

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and self.choose_by_key(event.character or ""):
            event.stop()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self.items):
            self.run_item(self.items[event.option_index])
