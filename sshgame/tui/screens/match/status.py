"""The lines between the boards and the footer, and the buttons at the end of a match."""

from collections.abc import Sequence

from textual.containers import HorizontalGroup
from textual.widgets import Button

from sshgame.tui.drawing import Canvas
from sshgame.tui.games.base.status_rows import Row, draw_rows
from sshgame.tui.widgets import DrawnWidget, Item


class MatchStatus(DrawnWidget):
    """Its lines are centred, and stand on its bottom edge. A `Static` would lay out the screen
    again at every shot."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: Sequence[Row] = ()

    def show(self, rows: Sequence[Row]) -> None:
        if rows != self._rows:
            self._rows = rows
            self.redraw()

    def draw(self, canvas: Canvas) -> None:
        draw_rows(canvas, canvas.region, self._rows, "center")


class EndButtons(HorizontalGroup):
    """The board keeps the focus, since its keys still work, so a class marks the chosen button."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.items, self.chosen = items, items[0]
        super().__init__(*(Button(name=item.key, compact=True) for item in items))

    def on_mount(self) -> None:
        self.choose(0)

    def choose(self, index: int) -> None:
        self.chosen = self.items[index % len(self.items)]
        for button, item in zip(self.query(Button), self.items, strict=True):
            button.can_focus, button.active_effect_duration = False, 0
            button.label = f"{'▸' if item is self.chosen else ' '}{item.key} {item.label}"
            button.set_class(item is self.chosen, "-chosen")
