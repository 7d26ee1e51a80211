"""A screen of Textual's stock widgets, with nothing of sshgame's in it."""

from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import (
    Button,
    Checkbox,
    DataTable,
    Footer,
    Header,
    Input,
    Label,
    Markdown,
    OptionList,
    ProgressBar,
    Select,
    Switch,
    Tabs,
)


class StockScreen(Screen):
    TITLE = "Stock widgets"
    AUTO_FOCUS = "Input"
    CSS = """
    StockScreen Horizontal { height: auto; }
    StockScreen Horizontal > * { width: 1fr; }
    StockScreen DataTable, StockScreen OptionList { height: 6; }
    """

    def compose(self):
        yield Header()
        with Horizontal():
            yield Input(placeholder="Name")
            yield Select([("Port", 1), ("Starboard", 2)])
        with Horizontal():
            yield OptionList(*(f"Option {number}" for number in range(30)))
            yield DataTable(cursor_type="row")
        with Horizontal():
            yield Checkbox("Anchor")
            yield Switch()
            yield Button("Sail")
        yield Tabs("Fore", "Aft")
        yield ProgressBar(total=2, show_eta=False)
        yield Markdown("**Ahoy** there")
        yield Label("Nothing yet", id="told", markup=False)
        yield Footer()

    def on_mount(self):
        table = self.query_one(DataTable)
        table.add_columns("Ship", "Guns")
        table.add_rows((f"Ship {number}", number) for number in range(30))
        self.query_one(ProgressBar).advance(1)

    def on_button_pressed(self):
        values = [
            self.query_one(Input).value,
            self.query_one(Select).value,
            self.query_one("Horizontal > OptionList").highlighted,
            self.query_one(DataTable).cursor_row,
            self.query_one(Checkbox).value,
            self.query_one(Switch).value,
        ]
        self.query_one("#told").update("Told " + " ".join(map(str, values)))
