"""A list whose rows have columns, fitted to its width."""

from collections.abc import Callable, Hashable, Sequence
from typing import Literal, NamedTuple

from textual.binding import Binding

from sshgame.tui.drawing import DIM, TEXT, Line, Span, line_width, width_of
from sshgame.tui.widgets.content import fit_line
from sshgame.tui.widgets.row_list import RowList

Cell = Line | Callable[[int], Line]
"""A function gets the column's width, and decides for itself what to shorten."""

_UNLIMITED = 1000
_PADDING = 2
_SCROLLBAR = 1


class Column(NamedTuple):
    title: str
    align: Literal["left", "right"] = "left"
    stretches: bool = False
    """One column takes the room that the others leave."""
    drop_order: int = 0
    """Where the columns do not fit, the highest goes first. Those with 0 always stay."""


def _fitted(cell: Cell, width: int) -> Line:
    return cell(width) if callable(cell) else cell


def fit_columns(
    columns: Sequence[Column], rows: Sequence[Sequence[Cell]], room: int
) -> dict[int, int]:
    """Return the width of each column that is shown, by its index. An empty column is not."""
    widths = {}
    for index, column in enumerate(columns):
        if widest := max((line_width(_fitted(row[index], _UNLIMITED)) for row in rows), default=0):
            widths[index] = max(widest, width_of(column.title))

    def spare() -> int:
        return room - sum(width + _PADDING for width in widths.values())

    for index in sorted(widths, key=lambda index: columns[index].drop_order, reverse=True):
        if columns[index].drop_order and spare() < 0:
            del widths[index]
    for index in widths:
        if columns[index].stretches:
            widths[index] = max(widths[index] + spare(), 1)
    return widths


class Table(RowList):
    """Never scrolls sideways: it leaves out columns before it shortens a name."""

    BINDINGS = [
        Binding("down,j", "move(1)", show=False),
        Binding("up,k", "move(-1)", show=False),
    ]

    def __init__(self, *, id: str | None = None, classes: str | None = "panel") -> None:
        super().__init__(id=id, classes=classes)
        self.keys: Sequence[Hashable] = ()
        """What each row stands for."""
        self._columns: Sequence[Column] = ()
        self._rows: Sequence[Sequence[Cell]] = ()
        self._widths: dict[int, int] | None = None

    @property
    def cursor_row(self) -> int:
        return max((self.highlighted or 0) - self.heading_rows, 0)

    @property
    def marked_key(self) -> Hashable:
        """The key of the row under the cursor, or None."""
        return self.keys[self.cursor_row] if self.keys else None

    def show(
        self,
        columns: Sequence[Column],
        rows: Sequence[Sequence[Cell]],
        *,
        keys: Sequence[Hashable] | None = None,
        cursor: int | None = None,
        empty: str = "",
    ) -> None:
        """Without `cursor`, that follows its row's key. `empty` stands in for no rows."""
        marked, self.keys = self.marked_key, range(len(rows)) if keys is None else keys
        if cursor is None:
            cursor = self.keys.index(marked) if marked in self.keys else self.cursor_row
        titles = [[(column.title, DIM)] for column in columns]
        heading = [titles] if rows and any(column.title for column in columns) else []
        self._columns, self._rows, self.empty = columns, [*heading, *rows], empty
        self.heading_rows = len(heading)
        self._widths = None
        self.rows_changed(len(self._rows), cursor + self.heading_rows)

    def on_resize(self) -> None:
        self._widths = None

    def line_at(self, index: int, width: int, *, marked: bool) -> Line:
        if self._widths is None:
            rows = self._rows[self.heading_rows :]
            self._widths = fit_columns(self._columns, rows, self.size.width - _SCROLLBAR)
        line: list[Span] = [("▸" if marked else " ", TEXT)]
        for at, room in self._widths.items():
            spans = fit_line(_fitted(self._rows[index][at], room), room)
            spare = room - line_width(spans)
            indent = spare if self._columns[at].align == "right" else 0
            line += [(" " * indent, TEXT), *spans, (" " * (spare - indent + _PADDING), TEXT)]
        return line[:-1]

    def row_clicked(self, index: int) -> None:
        """The first click only marks it, since keys act on the marked row too."""
        if index == self.highlighted:
            self.action_select()
        self.highlighted = index

    def move_cursor(self, row: int) -> None:
        self.highlighted = row + self.heading_rows

    def action_move(self, rows: int) -> None:
        self.move_cursor(self.cursor_row + rows)
