"""A table that fits its columns to its width, and the page that is built around one."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, cast

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import DataTable, Static

from sshgame.tui.drawing import Line, fit, line_width, spans_of, width_of
from sshgame.tui.host import ClientApp
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.help import open_help
from sshgame.tui.widgets import KeyBar, StatusLine, TabStrip, TitleBar, to_content

Cell = Line | Callable[[int], Line]
"""A function gets the column's width, and decides for itself what to shorten."""

NEXT_TAB = Binding("right,l", "turn(1)", "switch", key_display="←→", tooltip="Switch lists")
PREVIOUS_TAB = Binding("left,h", "turn(-1)", show=False)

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


class FittedTable(DataTable[Text], inherit_bindings=False):
    """Never scrolls sideways: it leaves out columns before it shortens a name."""

    BINDINGS = [
        Binding("down,j", "cursor_down", show=False),
        Binding("up,k", "cursor_up", show=False),
        Binding("pagedown", "page_down", show=False),
        Binding("pageup", "page_up", show=False),
        Binding("home", "scroll_top", show=False),
        Binding("end", "scroll_bottom", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(cursor_type="row", classes="panel")
        self._wanted_columns: Sequence[Column] = ()
        self._cells: Sequence[Sequence[Cell]] = ()
        self._fitted_to = 0

    def show(self, columns: Sequence[Column], rows: Sequence[Sequence[Cell]], cursor: int) -> None:
        self._wanted_columns, self._cells = columns, rows
        self._fill(cursor)

    def on_resize(self) -> None:
        if self.size.width != self._fitted_to:
            self._fill(self.cursor_row)
        else:
            self.move_cursor(row=self.cursor_row)

    def _fill(self, cursor: int) -> None:
        self._fitted_to = self.size.width
        self.clear(columns=True)
        if not self._fitted_to:
            return
        columns = self._wanted_columns
        widths = fit_columns(columns, self._cells, self._fitted_to - _SCROLLBAR)
        for index, width in widths.items():
            title = Text(columns[index].title, justify=columns[index].align)
            self.add_column(title, width=width)
        for row in self._cells:
            self.add_row(*(self._text(row[at], columns[at], width) for at, width in widths.items()))
        self.move_cursor(row=cursor)

    def _text(self, cell: Cell, column: Column, width: int) -> Text:
        colours = cast(ClientApp, self.app).palette.css_values
        text = Text(justify=column.align, no_wrap=True, end="")
        for words, ink in spans_of(_fitted(cell, width)):
            style = Style(color=colours[ink.fg], bold=ink.bold or None)
            text.append(fit(words, width - text.cell_len), style)
        return text


class TablePage(SessionPage):
    """A table under tabs, if it has any. A note stands in for a table with no rows."""

    def __init__(self) -> None:
        super().__init__()
        self.tabs: Sequence[str] = ()
        self.tab = 0
        self.table = FittedTable()

    def compose(self) -> ComposeResult:
        yield TitleBar()
        if self.tabs:
            yield TabStrip(self.tabs, self.tab)
        with Vertical(id="list"):
            yield self.table
            yield Static(id="empty", classes="panel")
        yield StatusLine()
        yield KeyBar()

    def on_mount(self) -> None:
        self.sub_title = self.session.player.name
        self.load_tab()

    def load_tab(self) -> None:
        """Read what `tab` lists, and pass it to `show_rows`."""
        raise NotImplementedError

    def show_rows(
        self, columns: Sequence[Column], rows: Sequence[Sequence[Cell]], empty: str, cursor: int = 0
    ) -> None:
        self.set_class(not rows, "-empty")
        self.query_one("#empty", Static).update(to_content(empty))
        self.table.show(columns, rows, cursor)
        self.set_focus(self.table if rows else None)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "turn":
            return bool(self.tabs)
        if action == "select":
            return not self.has_class("-empty")
        return True

    def action_select(self) -> None:
        self.table.action_select_cursor()

    def action_turn(self, by: int) -> None:
        self.query_one(TabStrip).step(by)

    def action_help(self) -> None:
        open_help(self)

    def on_tab_strip_changed(self, event: TabStrip.Changed) -> None:
        self.tab = event.index
        self.load_tab()
