"""A list whose rows are worded to suit the room that it has."""

from collections.abc import Callable, Sequence

from sshgame.tui.widgets.action_list import ActionList, Item


class FittedList(ActionList):
    """Asks for its items whenever its size changes, and on `refill`."""

    def __init__(
        self, items_for: Callable[[int], Sequence[Item]], empty: str = "", *, id: str | None = None
    ) -> None:
        super().__init__(empty=empty, id=id)
        self._items_for = items_for

    def on_resize(self) -> None:
        self.refill()

    def refill(self) -> None:
        if self.size.width:
            self.set_items(self._items_for(self.room))
