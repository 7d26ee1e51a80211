"""Posting a seek, a room or a challenge, and then waiting."""

from collections.abc import Coroutine
from functools import partial
from typing import Any

from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.eligibility import UnratedReason
from sshgame.backend.match.model.config import MatchConfig
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.forms import NamePrompt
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


def _show_challenge(page: SessionPage, seek: Seek, *, rated: bool) -> None:
    _show(page, seek)
    if rated and not seek.rated and isinstance(waiting := page.app.screen, WaitingScreen):
        waiting.call_later(waiting.say, UnratedReason.PAIR_LIMIT.text)


def challenge(page: SessionPage, config: MatchConfig, name: str, *, rated: bool = False) -> None:
    """Challenge the player with this name. A refusal is shown on `page`."""
    posting = page.session.lobby.challenge(name, config, rated=rated)
    page.act(posting, partial(_show_challenge, page, rated=rated))


def _ask_whom_to_challenge(page: SessionPage, config: MatchConfig, *, rated: bool) -> None:
    post = partial(page.session.lobby.challenge, config=config, rated=rated)
    text = f"{config}{', rated' if rated else ''}. The player's name:"
    show = partial(_show_challenge, page, rated=rated)
    page.app.push_screen(NamePrompt("Challenge", text, post, show))


def _host(page: SessionPage, config: MatchConfig, *, rated: bool) -> None:
    wait_for(page, page.session.lobby.host(config, rated=rated))


def friend_items(page: SessionPage, config: MatchConfig) -> list[Item]:
    """Return the rows of a menu for the ways to meet someone in particular."""
    host, ask = partial(_host, page, config), partial(_ask_whom_to_challenge, page, config)
    items = [
        Item("Open a private room", partial(host, rated=False), "r"),
        Item("Challenge a player by name", partial(ask, rated=False), "n"),
    ]
    if not page.session.player.guest:
        items += [
            Item("Open a rated room", partial(host, rated=True), "o"),
            Item("Challenge to a rated match", partial(ask, rated=True), "c"),
        ]
    return items
