"""The SSH keys that open an account."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center
from textual.widgets import OptionList

from sshgame.backend.accounts.keys import AccountKey
from sshgame.dates import short_date
from sshgame.tui.drawing import DIM, GOOD, TEXT, fit
from sshgame.tui.screens.base import BACK, SessionPage, confirm
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.widgets import Item, KeyBar, StatusLine, TitleBar
from sshgame.tui.widgets.fitted_list import FittedList


def _day_added(key: AccountKey) -> str:
    return short_date(key.added_at)


class KeysScreen(SessionPage):
    TITLE = "Your keys"
    BINDINGS = [
        Binding("enter", "focused.select", "remove", tooltip="Remove this key", priority=True),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.sub_title = self.session.player.name
        self._keys: list[AccountKey] = []

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Center(FittedList(self._items).add_class("panel"))
        yield StatusLine()
        yield KeyBar()

    def on_mount(self) -> None:
        self._read()

    def _read(self) -> None:
        self.act(self.session.account.keys(), self._show)

    def _show(self, keys: list[AccountKey]) -> None:
        self._keys = keys
        self.query_one(FittedList).refill()
        self.on_option_list_option_highlighted()

    def _items(self, width: int) -> list[Item]:
        return [
            Item(
                fit(key.fingerprint, width - 12),
                partial(self._ask_to_remove, key),
                detail=[("in use", GOOD) if key.in_use else (_day_added(key), DIM)],
            )
            for key in self._keys
        ]

    def on_option_list_option_highlighted(self) -> None:
        if self._keys:
            key = self._keys[self.query_one(OptionList).highlighted or 0]
            about = [(key.algorithm, TEXT), (f", added {_day_added(key)}", DIM)]
            self.query_one(StatusLine).show(about)

    def _ask_to_remove(self, key: AccountKey) -> None:
        def remove() -> None:
            self.act(self.session.account.remove_key(key.fingerprint), lambda _: self._read())

        question = f"{key.fingerprint}\n\nThis key will no longer open your account."
        if key.in_use:
            question += " You are using it now, and will be disconnected."
        self.app.push_screen(confirm("Remove key", question, "Yes, remove it", remove))

    def action_help(self) -> None:
        open_help(self)
