"""Pages that are made of tabs. A new tab is one file, with a `Pane` that is marked `@lobby_tab`."""

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar, cast

from textual import events, on
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.style import Style
from textual.widgets import Input

from sshgame.tui.drawing import DIM, GOOD, Line, spans_of
from sshgame.tui.screens.base.feed_page import FeedPage
from sshgame.tui.screens.base.page import BACK
from sshgame.tui.screens.base.session_app import SessionApp
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.widgets import KeyBar, StatusLine, TabBar, Table, TitleBar, to_content
from sshgame.tui.widgets.banner import Banner


class Pane(Vertical):
    """What one tab shows. It is built when it is first shown."""

    PAGE: ClassVar[str]
    TITLE: ClassVar[str]
    ORDER: ClassVar[int]
    """Its place among the page's tabs."""
    KEY: ClassVar[str]
    """Opens it from the lobby, and from the other tabs of its page."""
    SUMMARY: ClassVar[str]
    """What the lobby's help says of that key."""

    def __init__(self) -> None:
        super().__init__()
        # Not by way of the page, which still asks `out_of_date` while its widgets are removed.
        self.session = cast(SessionApp, self.app).session

    @property
    def page(self) -> "TabbedPage":
        return cast(TabbedPage, self.screen)

    def catch_up(self) -> object:
        """Called when it is shown, when the session or a name changes, and when out of date."""
        raise NotImplementedError

    def out_of_date(self) -> bool:
        """Whether a change in the lobby's feed shows here. It must touch no widget."""
        return False

    def show_hint(self, hint: Line) -> None:
        if self.display:
            self.page.query_one(StatusLine).show(spans_of(hint, DIM))

    def action_pick(self, index: int) -> None:
        """Show another of the lists that `choices_title` names."""

    def on_click(self, event: events.Click) -> None:
        if "choice" in event.style.meta:
            self.action_pick(event.style.meta["choice"])


class TablePane(Pane):
    """A tab with a table, whose rows are chosen by Enter or by a click."""

    def __init__(self) -> None:
        super().__init__()
        self.table = Table()

    def compose(self) -> ComposeResult:
        yield self.table

    def choose_row(self, index: int) -> None:
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "choose" or bool(self.table.keys)

    @on(Table.OptionSelected)
    def action_choose(self) -> None:
        if self.table.keys:
            self.choose_row(self.table.cursor_row)


def choices_title(labels: Sequence[str], chosen: int) -> Content:
    """Return a frame's title that names a pane's lists. A click on one picks it."""
    parts = [
        to_content([(f"▸ {label}", GOOD) if index == chosen else (label, DIM)]).stylize(
            Style.from_meta({"choice": index})
        )
        for index, label in enumerate(labels)
    ]
    return Content("  ").join(parts)


PaneType = TypeVar("PaneType", bound=type[Pane])

LOBBY_TABS: list[type[Pane]] = []


def lobby_tab(pane: PaneType) -> PaneType:
    if any(each.KEY == pane.KEY for each in LOBBY_TABS):
        raise ValueError(f"Two tabs have the key {pane.KEY}.")
    LOBBY_TABS.append(pane)
    LOBBY_TABS.sort(key=lambda each: (each.PAGE, each.ORDER))
    return pane


def open_tab(app: App[Any], key: str) -> None:
    page = next(each.PAGE for each in LOBBY_TABS if key == each.KEY)
    app.push_screen(TabbedPage(page, [each for each in LOBBY_TABS if page == each.PAGE], key))


class TabbedPage(FeedPage):
    """The arrows change the tab, except within text that is being typed."""

    BANNER = ""
    """The word in the picture, if it is not the title."""
    HELP_GAME: str | None = None
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall"), (45, "-very-tall")]
    BINDINGS = [
        Binding("left", "turn(-1)", "tabs", key_display="←→", tooltip="Change tab", priority=True),
        Binding("right", "turn(1)", show=False, priority=True),
        HELP,
        BACK,
    ]

    def __init__(self, title: str, kinds: Sequence[type[Pane]], first_key: str) -> None:
        super().__init__()
        self.title = title
        self._kinds = {kind.KEY: kind for kind in kinds}
        self._pane = self._kinds[first_key]()
        self._built = {first_key: self._pane}
        self._tabs = TabBar([kind.TITLE for kind in kinds], list(self._kinds).index(first_key))
        self._identities_seen = self.feed.identity_changes

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Banner(self.BANNER or self.title or "")
        yield self._tabs
        yield self._pane
        yield StatusLine()
        yield KeyBar()

    def catch_up(self) -> None:
        self._identities_seen = self.feed.identity_changes
        self._pane.catch_up()

    def out_of_date(self) -> bool:
        return self.feed.identity_changes != self._identities_seen or self._pane.out_of_date()

    @property
    def awaits_result(self) -> bool:
        """No match is the answer to typing, so one that arrives must be guarded from the keys."""
        return super().awaits_result and not self.client.typing

    async def on_tab_bar_changed(self) -> None:
        key, earlier = list(self._kinds)[self._tabs.chosen], self._pane
        if key == earlier.KEY:
            return
        if key not in self._built:
            self._built[key] = self._kinds[key]()
            await self.mount(self._built[key], after=earlier)
        self._pane = self._built[key]
        earlier.display, self._pane.display = False, True
        self._pane.show_hint("")
        self.set_focus(self.focus_chain[0])
        self.catch_up()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or not (isinstance(self.focused, Input) and self.focused.value)

    def action_turn(self, step: int) -> None:
        self._tabs.choose(self._tabs.chosen + step)

    def on_key(self, event: events.Key) -> None:
        """A tab's letter shows it, unless the present tab has a use for that letter."""
        if event.key in self._kinds and event.key not in self.active_bindings:
            self._tabs.choose(list(self._kinds).index(event.key))

    def action_help(self) -> None:
        open_help(self, self.HELP_GAME)
