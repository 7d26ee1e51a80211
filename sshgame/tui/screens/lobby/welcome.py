"""A new account's choice: a name of its own, or the account that it had with another key."""

from functools import partial

from sshgame.tui.screens.base import Menu, Prompt, SessionPage
from sshgame.tui.screens.meeting import ask_for_code
from sshgame.tui.widgets import Item

INVITATION = "Press n to choose your name. Played here before? Press n to link this key."
SHORT_INVITATION = "n: choose a name. Played here before?"
_HOW_TO_LINK = (
    "This key is new here. Played here before? Connect with your old key, press a, "
    "choose Link another key, and give its code here."
)


def welcome(page: SessionPage) -> None:
    session = page.session
    name = session.player.name

    def ask_for_name() -> None:
        page.client.push_screen(Prompt("Your name", "What others see:", session.account.rename))

    if not session.player.is_new:
        ask_for_name()
        return
    items = [
        Item("Choose a name", ask_for_name, "n"),
        Item(f"Stay {name}", lambda: page.act(session.account.rename(name)), "s"),
        Item("Enter a link code", partial(ask_for_code, page), "e"),
    ]
    page.client.push_screen(Menu("Welcome", items, _HOW_TO_LINK))
