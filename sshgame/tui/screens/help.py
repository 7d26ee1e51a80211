"""The help on `?`: the rules of each game, beside the keys of the screen that asked for them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from sshgame.games import GAMES
from sshgame.tui.drawing import ACCENT, Line
from sshgame.tui.screens.base import Page
from sshgame.tui.widgets import KeyBar, TabBar, TitleBar, to_content
from sshgame.tui.widgets.key_bar import shown_as
from sshgame.tui.widgets.transcript import Entry, Transcript

HELP = Binding("question_mark", "help", "help", tooltip="The rules, and these keys")
"""The screen's `action_help` calls `open_help`."""
_WIDEST_KEYS = 7


def _key_entries(screen: Screen[Any]) -> list[Entry]:
    """The bindings that are in the footer or have a tooltip. Long keys have a row to themselves."""
    jobs: dict[str, list[str]] = {}
    for _, binding, _, _ in screen.active_bindings.values():
        if binding.tooltip or (binding.show and binding.description):
            names = jobs.setdefault(binding.tooltip or binding.description.capitalize(), [])
            if shown_as(binding) not in names:
                names.append(shown_as(binding))
    entries = []
    for sentence, names in jobs.items():
        if len(keys := " ".join(names)) > _WIDEST_KEYS:
            entries.append(Entry("", [(f" {keys}", ACCENT)]))
            keys = ""
        entries.append(Entry([(f" {keys:{_WIDEST_KEYS}} ", ACCENT)], sentence))
    return entries


def open_help(screen: Screen[Any], game_name: str | None = None) -> None:
    """Show a game's rules, by default the first game's, and the screen's keys."""
    screen.app.push_screen(HelpScreen(game_name, _key_entries(screen)))


@cache
def _rules_text(game_name: str) -> Content:
    """Textual's `Markdown` would add 3 MB to the server, for headings alone."""
    rows: list[Line] = []
    for heading, paragraphs in GAMES[game_name].manual:
        rows.append([(heading, ACCENT)])
        for paragraph in paragraphs:
            rows.append(paragraph)
            # What ends without a full stop is an item in a list.
            if paragraph.endswith("."):
                rows.append("")
        if rows[-1]:
            rows.append("")
    return to_content(*rows[:-1])


class HelpScreen(Page):
    """A narrow screen shows the rules or the keys, whichever has the focus."""

    TITLE = "Help"
    AUTO_FOCUS = "#rules"
    BINDINGS = [
        Binding("up,k", "focused.scroll_up", "scroll", key_display="↑↓", priority=True),
        Binding("j", "focused.scroll_down", show=False),
        Binding("space", "focused.page_down", show=False),
        Binding("tab,shift+tab", "show('keys')", "keys"),
        Binding("tab,shift+tab", "show('rules')", "rules"),
        Binding("right,l", "turn(1)", "game", key_display="←→", priority=True),
        Binding("left,h", "turn(-1)", show=False, priority=True),
        Binding("escape,q,question_mark,enter", "close", "back"),
    ]

    def __init__(self, game_name: str | None, keys: Sequence[Entry]) -> None:
        super().__init__()
        self._game = GAMES[game_name or next(iter(GAMES))]
        self._games = list(GAMES.values())
        self._tabs = TabBar([game.title for game in self._games], self._games.index(self._game))
        self._keys = Transcript(id="keys", at_end=False).add_class("panel")
        self._keys.border_title = "Keys"
        self._keys.replace(len(keys), keys.__getitem__)

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield self._tabs
        with Horizontal():
            with VerticalScroll(id="rules", classes="panel") as rules:
                rules.border_title = "Rules"
                yield Static(_rules_text(self._game.name))
            yield self._keys
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "show":
            return parameters == (("rules",) if self.has_class("-keys") else ("keys",))
        return True

    def action_show(self, panel: str) -> None:
        self.set_class(panel == "keys", "-keys")
        self.set_focus(self.query_one(f"#{panel}"))

    def action_turn(self, by: int) -> None:
        self._tabs.choose(self._tabs.chosen + by)

    def on_tab_bar_changed(self) -> None:
        if (game := self._games[self._tabs.chosen]) is not self._game:
            self._game = game
            self.query_one("#rules Static", Static).update(_rules_text(game.name))
            self.query_one("#rules").scroll_home(animate=False)
            self.action_show("rules")
