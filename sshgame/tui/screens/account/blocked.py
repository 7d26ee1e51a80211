"""The players whom someone has blocked."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center

from sshgame.tui.screens.base import BACK, SessionPage
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.widgets import Item, KeyBar, StatusLine, TitleBar
from sshgame.tui.widgets.fitted_list import FittedList


class BlockedScreen(SessionPage):
    TITLE = "Blocked players"
    BINDINGS = [
        Binding("enter", "focused.select", "unblock", tooltip="Unblock them", priority=True),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.sub_title = self.session.player.name
        self._blocked: dict[int, str] = {}

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Center(FittedList(self._items).add_class("panel"))
        yield StatusLine()
        yield KeyBar()

    def on_mount(self) -> None:
        self._read()

    def _read(self) -> None:
        self.act(self.session.people.blocked(), self._show)

    def _show(self, blocked: dict[int, str]) -> None:
        self._blocked = blocked
        names = self.query_one(FittedList)
        names.empty = "You block nobody. To block an opponent, press Esc during the match."
        names.refill()

    def _items(self, _width: int) -> list[Item]:
        return [Item(name, partial(self._unblock, each)) for each, name in self._blocked.items()]

    def _unblock(self, player_id: int) -> None:
        self.act(self.session.people.unblock(player_id), lambda _: self._read())

    def action_help(self) -> None:
        open_help(self)
