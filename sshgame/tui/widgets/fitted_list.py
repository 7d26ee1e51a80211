"""A list whose rows are worded to suit the room that it has."""

from collections.abc import Callable, Sequence

from textual.widgets.option_list import Option

from sshgame.tui.drawing import DIM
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

    def on_resize(self) -> None:
        self.refill()

    def refill(self) -> None:
        """The cursor follows its row, so that Enter does not choose one that slid under it."""
        if not self.size.width:
            return
        place = self.highlighted
        label = self.items[place].label if self.items and place is not None else None
        items = self._items_for(self.scrollable_content_region.width - _MARGINS)
        self.set_items(items)
        labels = [item.label for item in items]
        if label in labels and labels[self.highlighted or 0] != label:
            self.highlighted = labels.index(label)
        if self.empty and not items:
            notice = to_content([(self.empty, DIM)])
            if [option.prompt for option in self.options] != [notice]:
                self.set_options([Option(notice, disabled=True)])
