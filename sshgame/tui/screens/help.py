"""The help on `?`: the rules of each game, beside the keys of the screen that asked for them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static, Tab, Tabs

from sshgame.games import GAMES, Manual
from sshgame.tui.drawing import ACCENT, TEXT, Line, Span, pad, width_of, wrap
from sshgame.tui.screens.base import Page
from sshgame.tui.widgets import KeyBar, TitleBar, to_content
from sshgame.tui.widgets.key_bar import shown_as

HELP = Binding("question_mark", "help", "help", tooltip="The rules, and these keys")
"""The screen's `action_help` calls `open_help`."""
_WIDEST_KEYS = 10


class KeyHelp(NamedTuple):
    keys: str
    """As they are written on screen, such as "esc q"."""
    sentence: str


def keys_of(screen: Screen[Any]) -> list[KeyHelp]:
    """Return the bindings that are in the footer or have a tooltip, one entry for each job."""
    jobs: dict[str, list[str]] = {}
    for _, binding, _, _ in screen.active_bindings.values():
        if binding.tooltip or (binding.show and binding.description):
            names = jobs.setdefault(binding.tooltip or binding.description.capitalize(), [])
            if shown_as(binding) not in names:
                names.append(shown_as(binding))
    return [KeyHelp(" ".join(names), sentence) for sentence, names in jobs.items()]


def key_table(entries: Sequence[KeyHelp], width: int) -> Content:
    """Return two columns. Keys too long for the first have a row to themselves."""
    lengths = [width_of(entry.keys) for entry in entries]
    indent = max((length for length in lengths if length <= _WIDEST_KEYS), default=0) + 1
    rows: list[list[Span]] = []
    for keys, sentence in entries:
        if width_of(keys) >= indent:
            rows.append([(keys, ACCENT)])
            keys = ""
        for part in wrap(sentence, width - indent):
            rows.append([(pad(keys, indent), ACCENT), (part, TEXT)])
            keys = ""
    return to_content(*rows)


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
    return to_content(*rows[:-1])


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
        Binding("tab,shift+tab", "show('keys')", "keys"),
        Binding("tab,shift+tab", "show('rules')", "rules"),
        Binding("right,l", "turn(1)", "game", key_display="←→", priority=True),
        Binding("left,h", "turn(-1)", show=False, priority=True),
        Binding("escape,q,question_mark,enter", "close", "back"),
    ]

    def __init__(self, game_name: str | None, keys: Sequence[KeyHelp]) -> None:
        super().__init__()
        self._game = GAMES[game_name or next(iter(GAMES))]
        self._games = {f"game-{n}": game for n, game in enumerate(GAMES.values())}
        self._keys = keys

    def compose(self) -> ComposeResult:
        yield TitleBar()
        ids = {game: tab_id for tab_id, game in self._games.items()}
        labels = (Tab(Content(game.title), id=tab_id) for game, tab_id in ids.items())
        tabs = Tabs(*labels, active=ids[self._game])
        tabs.can_focus = False
        yield tabs
        with Horizontal():
            with VerticalScroll(id="rules", classes="panel") as rules:
                rules.border_title = "Rules"
                yield Static(_rules_text(self._game.manual))
            with VerticalScroll(id="keys", classes="panel") as keys:
                keys.border_title = "Keys"
                yield KeyTable(self._keys)
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "show":
            return parameters == (("rules",) if self.has_class("-keys") else ("keys",))
        return True

    def action_show(self, panel: str) -> None:
        self.set_class(panel == "keys", "-keys")
        self.set_focus(self.query_one(f"#{panel}"))

    def action_turn(self, by: int) -> None:
        tabs = self.query_one(Tabs)
        (tabs.action_next_tab if by > 0 else tabs.action_previous_tab)()

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        if (game := self._games[str(event.tab.id)]) is not self._game:
            self._game = game
            self.query_one("#rules Static", Static).update(_rules_text(game.manual))
            self.query_one("#rules").scroll_home(animate=False)
            self.action_show("rules")
