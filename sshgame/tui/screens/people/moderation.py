"""Blocking and reporting a player, from their menu."""

from functools import partial

from sshgame.backend.moderation.reports import Reports
from sshgame.backend.people.people import People
from sshgame.backend.people.roster import Person
from sshgame.tui.screens.base import SessionPage, confirm
from sshgame.tui.screens.people.menu import PLAYER_MENU
from sshgame.tui.screens.play import ask_for_report
from sshgame.tui.widgets import Item


@PLAYER_MENU.subscribe
def _items(page: SessionPage, person: Person) -> list[Item]:
    send = partial(page.session.use(Reports).report_player, person.name)
    return [
        Item("Block", partial(_ask_to_block, page, person.name), "b"),
        Item("Report", partial(ask_for_report, page, person.name, send), "r"),
    ]


def _ask_to_block(page: SessionPage, name: str) -> None:
    async def block() -> None:
        await page.session.use(People).block(name)
        page.notify(f"{name} is blocked. You can undo it under Account.")

    question = "You will not see, hear or be paired with each other. They are not told."
    dialog = confirm(
        f"Block {name}", question, "Yes, block", lambda: page.run_worker(block()), after_letter=True
    )
    page.app.push_screen(dialog)
