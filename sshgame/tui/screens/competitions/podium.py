"""The first three at a competition's end."""

from collections.abc import Sequence

from sshgame.backend.competition.view import Standing
from sshgame.tui.drawing import ACCENT, DIM, STRONG, TEXT, Canvas, Region
from sshgame.tui.widgets import DrawnWidget
from sshgame.tui.widgets.players import who
from sshgame.words import count, ordinal

_WIDEST_STEP = 24


class Podium(DrawnWidget):
    """The winner stands in the middle. Those who share a place stand equally high."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: Sequence[Standing] = ()
        self.display = False

    def show(self, rows: Sequence[Standing]) -> None:
        if rows != self._rows:
            self._rows, self.display = rows, bool(rows)
            self.refresh()

    def draw(self, canvas: Canvas) -> None:
        width = min(canvas.width // 3, _WIDEST_STEP)
        left = (canvas.width - 3 * width) // 2
        for column, row in zip((1, 0, 2), self._rows, strict=False):
            top, first = row.place - 1, row.place == 1
            step = Region(left + column * width, top, width, canvas.height - top)
            name, kind = who(row.player, width - 1, rating=False)
            canvas.line(step, 0, [(name[0], ACCENT if first else STRONG), kind], align="center")
            # The box runs off the bottom, so that the steps stand on the table below.
            inside = canvas.box(step.translate((0, 1)), bg="panel", edge=ACCENT if first else DIM)
            place = f"★ {ordinal(1)} ★" if first else ordinal(row.place)
            canvas.line(inside, 0, place, ACCENT if first else TEXT, align="center", on="panel")
            points = count(row.points, "point")
            canvas.line(inside, 1, points, DIM, align="center", on="panel")
