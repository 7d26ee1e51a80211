"""The standings and the cross-table.

It draws only the rows in sight. A `DataTable` would lay out every entrant for every viewer, at each
result.
"""

from math import ceil

from textual.binding import Binding

from sshgame.backend import Competition, CompetitionFormat, Standing
from sshgame.tui.drawing import CURSOR, DIM, STRONG, TEXT, Canvas, Line, Region, spans_of
from sshgame.tui.screens.competitions import columns
from sshgame.tui.screens.history.table import Cell, Column, fit_columns
from sshgame.tui.widgets import DrawnWidget

_WIDEST = 80
_FRAME_ROWS = 3
"""The two edges and the headings."""
_BESIDE_THE_RESULTS = 24
"""The columns that the cross-table keeps for the edges, a number, a name and the points."""


class StandingsTable(DrawnWidget, can_focus=True):
    """The cursor stays on its entrant as they move up and down. It begins on the player."""

    BINDINGS = [
        Binding("down,j", "step(1)", show=False),
        Binding("up,k", "step(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("home", "step(-1000)", show=False),
        Binding("end", "step(1000)", show=False),
    ]

    def __init__(self, player_id: int) -> None:
        super().__init__()
        self._player_id = player_id
        self._competition: Competition | None = None
        self._marked: int | None = None
        """The number of the entrant to whom the player has moved the cursor."""
        self._top = self._widest = 0
        self._part = 0
        """0 for the standings, and then each part of the cross-table."""

    def show(self, competition: Competition) -> None:
        self._competition = competition
        results = len(competition.standings) * columns.RESULT_WIDTH if self.has_cross_table else 0
        # Any wider, and the eye would lose the row between a name and its points.
        if (widest := max(_WIDEST, _BESIDE_THE_RESULTS + results)) != self._widest:
            self._widest = self.styles.max_width = widest
        self.redraw()

    @property
    def _rows(self) -> tuple[Standing, ...]:
        return self._competition.standings if self._competition else ()

    @property
    def _cursor(self) -> int:
        chosen = (at for at, row in enumerate(self._rows) if row.number == self._marked)
        own = (at for at, row in enumerate(self._rows) if row.player.player_id == self._player_id)
        return next(chosen, next(own, 0))

    @property
    def marked(self) -> Standing | None:
        return self._rows[self._cursor] if self._rows else None

    @property
    def has_cross_table(self) -> bool:
        competition = self._competition
        league = competition is not None and competition.summary.format is CompetitionFormat.LEAGUE
        return league and bool(competition and competition.pairings)

    @property
    def _opponents_in_sight(self) -> int:
        return max((self.size.width - _BESIDE_THE_RESULTS) // columns.RESULT_WIDTH, 1)

    @property
    def _parts(self) -> int:
        return 1 + (ceil(len(self._rows) / self._opponents_in_sight) if self.has_cross_table else 0)

    def turn(self, step: int) -> None:
        self._part = (self._part + step) % self._parts
        self.redraw()

    def _mark(self, index: int) -> None:
        if self._rows:
            self._marked = self._rows[max(0, min(index, len(self._rows) - 1))].number
            self.redraw()

    def action_step(self, step: int) -> None:
        self._mark(self._cursor + step)

    def action_page(self, step: int) -> None:
        self.action_step(step * (self.size.height - _FRAME_ROWS))

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        competition, count, cursor = self._competition, len(self._rows), self._cursor
        room = max(canvas.height - _FRAME_ROWS, 1)
        self._part = min(self._part, self._parts - 1)
        self._top = max(min(self._top, cursor, count - room), cursor - room + 1, 0)
        shown = range(self._top, min(self._top + room, count))
        title = [("Cross-table" if self._part else "Standings", STRONG)]
        if len(shown) < count:
            title.append((f" {shown.start + 1} to {shown.stop} of {count}", DIM))
        inside = canvas.box(canvas.region, title, "panel")
        if competition is None:
            return
        if not count:
            middle = (inside.height - 1) // 2
            canvas.line(inside, middle, "Nobody has entered.", DIM, align="center", on="panel")
            return
        if self._part:
            first = (self._part - 1) * self._opponents_in_sight
            opponents = range(first, min(first + self._opponents_in_sight, count))
            table = columns.cross_table(competition, shown, opponents, self._player_id)
        else:
            rows = self._rows[shown.start : shown.stop]
            table = columns.standings(competition, rows, self._player_id)
        marked = cursor - self._top if self.screen.focused is self else None
        _draw_rows(canvas, inside, *table, marked)
        canvas.hotspot(inside.shrink((1, 0, 0, 0)), lambda _x, y: self._mark(self._top + y))


def _draw_rows(
    canvas: Canvas, area: Region, heads: list[Column], rows: list[list[Cell]], marked: int | None
) -> None:
    if marked is not None:
        canvas.fill(Region(area.x - 1, area.y + 1 + marked, area.width + 2, 1), CURSOR.bg)
        canvas.put(area.x - 1, area.y + 1 + marked, "▸", CURSOR)
    x = area.x
    for index, width in fit_columns(heads, rows, area.width + 2).items():
        column, align = Region(x, area.y, width, area.height), heads[index].align
        canvas.line(column, 0, heads[index].title, DIM, align=align, on="panel")
        for y, row in enumerate(rows):
            cell = row[index]
            line: Line = cell(width) if callable(cell) else cell
            if y == marked:
                canvas.line(column, y + 1, [(t, CURSOR) for t, _ in spans_of(line)], align=align)
            else:
                canvas.line(column, y + 1, line, TEXT, align=align, on="panel")
        x += width + 2
