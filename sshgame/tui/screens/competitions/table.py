"""The standings, and a league's cross-table."""

from math import ceil

from sshgame.backend.competition.terms import CompetitionFormat
from sshgame.backend.competition.view import Competition, Standing
from sshgame.tui.drawing import CURSOR, DIM, Canvas, Line, Region, spans_of
from sshgame.tui.screens.competitions import columns
from sshgame.tui.screens.competitions.live_list import LiveList
from sshgame.tui.screens.history.table import Cell, Column, fit_columns

_WIDEST = 80
"""Any wider, and the eye would lose the row between a name and its points."""
_BESIDE_THE_RESULTS = 24
"""The columns that the cross-table keeps for the edges, a number, a name and the points."""


class StandingsTable(LiveList):
    """The cursor begins on the player."""

    HEADING_ROWS = 1

    def __init__(self, player_id: int) -> None:
        super().__init__()
        self.has_cross_table = False
        self._player_id = player_id
        self._competition: Competition | None = None
        self._widest = 0
        self._part = 0
        """0 for the standings, and then each part of the cross-table."""

    def show(self, competition: Competition) -> None:
        self._competition = competition
        self.row_keys = [row.number for row in competition.standings]
        if self.marked_key is None and (own := competition.standing_of(self._player_id)):
            self.marked_key = own.number
        league = competition.summary.format is CompetitionFormat.LEAGUE
        self.has_cross_table = league and bool(competition.pairings)
        results = len(self.row_keys) * columns.RESULT_WIDTH if self.has_cross_table else 0
        if (widest := max(_WIDEST, _BESIDE_THE_RESULTS + results)) != self._widest:
            self._widest = self.styles.max_width = widest
        self.redraw()

    @property
    def marked(self) -> Standing | None:
        if self._competition and self.row_keys:
            return self._competition.standings[self.cursor]
        return None

    @property
    def _opponents_in_sight(self) -> int:
        return max((self.size.width - _BESIDE_THE_RESULTS) // columns.RESULT_WIDTH, 1)

    @property
    def _parts(self) -> int:
        opponents = len(self.row_keys) if self.has_cross_table else 0
        return 1 + ceil(opponents / self._opponents_in_sight)

    def turn(self, step: int) -> None:
        self._part = (self._part + step) % self._parts
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        competition = self._competition
        self._part = min(self._part, self._parts - 1)
        title = "Cross-table" if self._part else "Standings"
        empty = "Nobody has entered." if competition else ""
        inside, shown, lit = self.draw_frame(canvas, title, empty)
        if not (competition and shown):
            return
        if self._part:
            first = (self._part - 1) * self._opponents_in_sight
            opponents = range(first, min(first + self._opponents_in_sight, len(self.row_keys)))
            table = columns.cross_table(competition, shown, opponents, self._player_id)
        else:
            rows = competition.standings[shown.start : shown.stop]
            table = columns.standings(competition, rows, self._player_id)
        _draw_rows(canvas, inside, *table, None if lit is None else lit - shown.start)


def _draw_rows(
    canvas: Canvas, area: Region, heads: list[Column], rows: list[list[Cell]], lit: int | None
) -> None:
    x = area.x
    for index, width in fit_columns(heads, rows, area.width + 2).items():
        column, align = Region(x, area.y, width, area.height), heads[index].align
        canvas.line(column, 0, heads[index].title, DIM, align=align, on="panel")
        for y, row in enumerate(rows):
            cell = row[index]
            line: Line = cell(width) if callable(cell) else cell
            if y == lit:
                line = [(text, CURSOR) for text, _ in spans_of(line)]
            canvas.line(column, y + 1, line, align=align, on=None if y == lit else "panel")
        x += width + 2
