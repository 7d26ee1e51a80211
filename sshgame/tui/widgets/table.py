"""A `DataTable` that fits its columns to its width."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.style import Style
from rich.text import Text
from textual.binding import Binding
from textual.coordinate import Coordinate
from textual.widgets import DataTable

from sshgame.tui.drawing import DIM, Line, line_width, width_of, wrap
from sshgame.tui.host import ClientApp
from sshgame.tui.widgets.content import fit_line

Cell = Line | Callable[[int], Line]
"""A function gets the column's width, and decides for itself what to shorten."""

_UNLIMITED = 1000
_PADDING = 2
_SCROLLBAR = 1


class Column(NamedTuple):
    title: str
    align: Literal["left", "center", "right"] = "left"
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


class _Layout(NamedTuple):
    columns: Sequence[Column]
    widths: Mapping[int, int]
    colours: Mapping[str, str]


@dataclass
class _Row:
    """It is put into words only when it comes into sight."""

    cells: Sequence[Cell]
    layout: _Layout

    def text(self) -> Text:
        columns, widths, colours = self.layout
        text = Text(no_wrap=True, end="")
        for index, width in widths.items():
            spans = fit_line(_fitted(self.cells[index], width), width)
            spare = width - line_width(spans)
            indent = {"left": 0, "center": spare // 2, "right": spare}[columns[index].align]
            text.append(" " * (indent + _PADDING * bool(text)))
            for words, ink in spans:
                text.append(words, Style(color=colours[ink.fg], bold=ink.bold or None))
            text.append(" " * (spare - indent))
        return text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield from self.text().render(console)

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(1, 1)


class Table(DataTable[_Row], inherit_bindings=False):
    """Never scrolls sideways: it leaves out columns before it shortens a name.

    To Textual each row is one cell, since it takes as long to render a cell as a whole row.
    """

    BINDINGS = [
        Binding("enter", "select_cursor", show=False),
        Binding("down,j", "cursor_down", show=False),
        Binding("up,k", "cursor_up", show=False),
        Binding("pagedown", "page_down", show=False),
        Binding("pageup", "page_up", show=False),
        Binding("home", "scroll_top", show=False),
        Binding("end", "scroll_bottom", show=False),
    ]

    def __init__(self, *, id: str | None = None, classes: str | None = "panel") -> None:
        super().__init__(cursor_type="row", id=id, classes=classes)
        self.keys: Sequence[Hashable] = ()
        """What each row stands for."""
        self._wanted_columns: Sequence[Column] = ()
        self._cells: Sequence[Sequence[Cell]] = ()
        self._empty = ""
        self._first_cursor = self._fitted_to = 0
        self._heading: Text | None = None
        self._shown: list[_Row] = []

    @property
    def marked_key(self) -> Hashable:
        """The key of the row under the cursor, or None."""
        row = self.cursor_row if self._fitted_to else self._first_cursor
        return self.keys[row] if 0 <= row < len(self.keys) else None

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
        self._wanted_columns, self._cells, self._empty = columns, rows, empty
        self._first_cursor = cursor
        if self._fitted_to:
            self._fill(cursor)

    def on_resize(self) -> None:
        cursor = self.cursor_row if self._fitted_to else self._first_cursor
        if self.size.width and self.size.width != self._fitted_to:
            self._fitted_to = self.size.width
            self._fill(cursor)
        else:
            self.move_cursor(row=cursor)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self._cells) if action == "select_cursor" else True

    def _fill(self, cursor: int) -> None:
        room = self._fitted_to - _SCROLLBAR
        columns, rows = self._wanted_columns, self._cells
        self.show_cursor = bool(rows)
        self.show_header = any(column.title for column in columns)
        if not rows:
            columns = [Column("", "center", stretches=True)]
            rows = [[[(part, DIM)]] for part in wrap(self._empty, room - _PADDING)]
        layout = _Layout(columns, fit_columns(columns, rows, room), self._colours)
        titles = [[(column.title, DIM)] for column in columns]
        heading = _Row(titles, layout).text()
        if heading != self._heading or len(rows) < len(self._shown):
            self._heading, self._shown = heading, []
            self.clear(columns=True).add_column(heading, width=room - _PADDING)
        for shown, cells in zip(self._shown, rows, strict=False):
            shown.cells, shown.layout = cells, layout
        if self._shown:
            # Any update makes the table render the rows that are in sight again.
            self.update_cell_at(Coordinate(0, 0), self._shown[0])
        for cells in rows[len(self._shown) :]:
            self._shown.append(_Row(cells, layout))
            self.add_row(self._shown[-1])
        self.move_cursor(row=cursor)

    @property
    def _colours(self) -> Mapping[str, str]:
        return cast(ClientApp, self.app).palette.css_values
