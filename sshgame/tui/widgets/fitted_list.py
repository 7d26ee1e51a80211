"""A list whose rows are worded to suit the room that it has."""

from collections.abc import Callable, Sequence

from textual.widgets.option_list import Option

from sshgame.tui.drawing import DIM, Line
from sshgame.tui.widgets.action_list import ActionList, Item
from sshgame.tui.widgets.content import to_content

_MARGINS = 3
"""The columns that the cursor's mark and the right margin take."""


class FittedList(ActionList):
    """Asks for its items whenever its size changes, and on `refill`."""

    def __init__(
        self, items_for: Callable[[int], Sequence[Item]], empty: str = "", *, id: str | None = None
    ) -> None:
        """`items_for` gets the width that a key, a label and its detail share."""
        super().__init__(id=id)
        self._items_for = items_for
        self.empty = empty
        """Shown while there are no items."""

    @property
    def marked_label(self) -> Line | None:
        """The label of the row that Enter would choose."""
        return self.items[self.highlighted or 0].label if self.items else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self.items) if action == "select" else super().check_action(action, parameters)

    def on_resize(self) -> None:
        self.refill()

    def refill(self) -> None:
        """The cursor follows its row, so that Enter does not choose one that slid under it."""
        if not self.size.width:
            return
        label, was_empty = self.marked_label, not self.items
        items = self._items_for(self.scrollable_content_region.width - _MARGINS)
        self.set_items(items)
        if was_empty != (not items):
            self.refresh_bindings()
        labels = [item.label for item in items]
        if label in labels and labels[self.highlighted or 0] != label:
            self.highlighted = labels.index(label)
        if self.empty and not items:
            notice = to_content([(self.empty, DIM)])
            if [option.prompt for option in self.options] != [notice]:
                self.set_options([Option(notice, disabled=True)])
