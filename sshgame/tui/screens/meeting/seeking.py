"""Posting a seek, a room or a challenge, and then waiting."""

from collections.abc import Coroutine
from functools import partial
from typing import Any

from sshgame.backend import MatchConfig, Seek
from sshgame.tui.screens.base import Prompt, SessionPage
from sshgame.tui.screens.meeting.waiting import WaitingScreen, waiting_screen
from sshgame.tui.widgets import Item


def _show(page: SessionPage, seek: Seek) -> None:
    # It may have been paired at once, or be a second press of the key.
    if screen := waiting_screen(page.session, seek):
        if isinstance(earlier := page.app.screen, WaitingScreen):
            earlier.close()
        page.app.push_screen(screen)


def wait_for(page: SessionPage, posting: Coroutine[Any, Any, Seek]) -> None:
    """Post a seek, and open the waiting page unless it is paired at once."""
    page.act(posting, partial(_show, page))


def challenge(page: SessionPage, config: MatchConfig, name: str) -> None:
    """Challenge the player with this name. A refusal is shown on `page`."""
    wait_for(page, page.session.lobby.challenge(name, config))


def _ask_whom_to_challenge(page: SessionPage, config: MatchConfig) -> None:
    post = partial(page.session.lobby.challenge, config=config)
    text = f"{config}. The player's name:"
    page.app.push_screen(Prompt("Challenge", text, post, partial(_show, page)))


def friend_items(page: SessionPage, config: MatchConfig) -> list[Item]:
    """Return the rows of a menu for the two ways to meet someone in particular."""
    return [
        Item("Open a private room", lambda: wait_for(page, page.session.lobby.host(config)), "r"),
        Item("Challenge a player by name", partial(_ask_whom_to_challenge, page, config), "n"),
    ]
