"""The rules of each game, beside the keys of the screen that asked for them."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from sshgame.games import GAMES, Manual
from sshgame.tui.drawing import ACCENT, Line
from sshgame.tui.screens.base import Page
from sshgame.tui.screens.help.keys import KeyHelp, key_table, keys_of
from sshgame.tui.widgets import KeyBar, StatusLine, TabStrip, TitleBar, to_content

HELP = Binding("question_mark", "help", "help", tooltip="The rules, and these keys")
"""The screen's `action_help` calls `open_help`."""


def open_help(screen: Screen[Any], game_name: str | None = None) -> None:
    """Show a game's rules, by default the first game's, and the screen's keys."""
    screen.app.push_screen(HelpScreen(game_name, keys_of(screen)))


def _rules_text(manual: Manual) -> Content:
    """Textual's `Markdown` would add 3 MB to the server, for headings alone."""
    rows: list[Line] = []
    for heading, paragraphs in manual:
        rows.append([(heading, ACCENT)])
        for paragraph in paragraphs:
            rows.append(paragraph)
            # What ends without a full stop is an item in a list.
            if paragraph.endswith("."):
                rows.append("")
        if rows[-1]:
            rows.append("")
    return Content("\n").join(map(to_content, rows[:-1]))


class KeyTable(Widget):
    def __init__(self, entries: Sequence[KeyHelp]) -> None:
        super().__init__()
        self._entries = entries

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(key_table(self._entries, width).split())

    def render(self) -> Content:
        return key_table(self._entries, self.content_size.width)


class HelpScreen(Page):
    """A narrow screen shows the rules or the keys, whichever has the focus."""

    TITLE = "Help"
    AUTO_FOCUS = "#rules"
    BINDINGS = [
        Binding("up,k", "focused.scroll_up", "scroll", key_display="↑↓", priority=True),
        Binding("j", "focused.scroll_down", show=False),
        Binding("space", "focused.page_down", show=False),
        Binding("tab", "show('keys')", "keys"),
        Binding("tab", "show('rules')", "rules"),
        Binding("right,l", "turn(1)", "game", key_display="←→", priority=True),
        Binding("left,h", "turn(-1)", show=False, priority=True),
        Binding("escape,q,question_mark,enter", "close", "back"),
    ]

    def __init__(self, game_name: str | None, keys: Sequence[KeyHelp]) -> None:
        super().__init__()
        self._games = list(GAMES.values())
        self._first = list(GAMES).index(game_name) if game_name else 0
        self._keys = keys

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield TabStrip([game.title for game in self._games], self._first)
        with Horizontal():
            with VerticalScroll(id="rules", classes="panel") as rules:
                rules.border_title = "Rules"
                yield Static(_rules_text(self._games[self._first].manual))
            with VerticalScroll(id="keys", classes="panel") as keys:
                keys.border_title = "Keys"
                yield KeyTable(self._keys)
        yield StatusLine()
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "show":
            return parameters == (("rules",) if self.has_class("-keys") else ("keys",))
        return True

    def action_show(self, panel: str) -> None:
        self.set_class(panel == "keys", "-keys")
        self.set_focus(self.query_one(f"#{panel}"))

    def action_turn(self, by: int) -> None:
        self.query_one(TabStrip).step(by)

    def on_tab_strip_changed(self, event: TabStrip.Changed) -> None:
        self.query_one("#rules Static", Static).update(_rules_text(self._games[event.index].manual))
        self.query_one("#rules").scroll_home(animate=False)
        self.action_show("rules")
