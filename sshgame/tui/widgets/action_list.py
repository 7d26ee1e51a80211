"""A list of things to do, each of which may have a key of its own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from textual import events
from textual.binding import Binding
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList

from sshgame.tui.drawing import (
    ACCENT,
    CURSOR,
    DIM,
    TEXT,
    Canvas,
    Line,
    Region,
    line_width,
    spans_of,
)
from sshgame.tui.host import ClientApp
from sshgame.tui.host.output.strips import strip_of


class Item(NamedTuple):
    label: Line
    action: Callable[[], object] | None = None
    key: str = ""
    """A character that chooses it at once, shown beside it."""
    detail: Line = ""
    """Shown at the right, in the room that the label leaves."""


class _ItemVisual(Visual):
    def __init__(self, item: Item, client: ClientApp, *, key_column: bool) -> None:
        self._client = client
        key = [(f"{item.key:1}  ", ACCENT)] if key_column else []
        self._label = [*key, *spans_of(item.label)]
        self._detail = [*spans_of(item.detail, DIM), (" ", DIM)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return line_width(self._label) + line_width(self._detail) + 4

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        palette = self._client.palette
        value = style.background.hex6.lower() if style.background else ""
        ground = palette.names_by_value.get(value, "panel")
        label, detail = [("  ", TEXT), *self._label], self._detail
        if ground == CURSOR.bg:
            label = [("▸ ", CURSOR), *((text, CURSOR) for text, _ in self._label)]
            detail = [(text, CURSOR) for text, _ in detail]
        row = Canvas(width, 1)
        row.fill(row.region, ground)
        end = row.line(row.region, 0, label, on=ground) + 1
        if line_width(detail) > 1:
            row.line(Region(end, 0, max(width - end, 0), 1), 0, detail, align="right", on=ground)
        return [strip_of(palette, row.rows[0], row.inks[0])]


class ActionList(OptionList):
    """Runs an item's action when it is chosen: by Enter, by a click or by its key."""

    BINDINGS = [
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
    ]

    def __init__(self, items: Sequence[Item] = (), *, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.items: Sequence[Item] = ()
        self.set_items(items)

    def set_items(self, items: Sequence[Item]) -> None:
        """The cursor keeps its place."""
        looks = [(item.label, item.key, item.detail) for item in items]
        unchanged = looks == [(item.label, item.key, item.detail) for item in self.items]
        self.items = items
        if unchanged:
            return
        place, client = self.highlighted or 0, cast(ClientApp, self.app)
        key_column = any(item.key for item in items)
        self.set_options(_ItemVisual(item, client, key_column=key_column) for item in items)
        self.highlighted = min(place, len(items) - 1) if items else None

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
