"""The menu on Esc. The backend says which items may be offered, and which need a warning."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from sshgame.backend import MatchView, SeatAction
from sshgame.tui.games.base import MatchSource
from sshgame.tui.screens.base import Menu
from sshgame.tui.widgets import Item

WORD_PAUSE_SECONDS = 0.7
"""Letters closer together than this may be parts of one word."""

_ITEMS = {
    SeatAction.CLAIM: ("Claim the win", "w"),
    SeatAction.ACCEPT_DRAW: ("Accept the draw", "d"),
    SeatAction.DECLINE_DRAW: ("Decline the draw", "n"),
    SeatAction.OFFER_DRAW: ("Offer a draw", "d"),
    SeatAction.ABORT: ("Abort", "a"),
    SeatAction.RESIGN: ("Resign", "r"),
    SeatAction.CHAT: ("Chat", "t"),
    SeatAction.MUTE: ("Mute", "m"),
    SeatAction.UNMUTE: ("Unmute", "m"),
    SeatAction.BLOCK: ("Block", "b"),
    SeatAction.REPORT: ("Report", "p"),
    SeatAction.LEAVE: ("Leave", "q"),
}


def action_label(action: SeatAction, view: MatchView) -> str:
    if action is SeatAction.CLAIM and not view.claim_wins:
        return "End the match"
    if action is SeatAction.LEAVE and view.playing:
        return "Leave for now"
    return _ITEMS[action][0]


def action_items(handle: MatchSource, choose: Callable[[SeatAction], object]) -> list[Item]:
    """Leaving comes last."""
    allowed = handle.allowed_actions()
    return [
        Item(action_label(action, handle.view), partial(choose, action), key)
        for action, (_, key) in _ITEMS.items()
        if action in allowed
    ]


class MatchMenu(Menu):
    """Words choose nothing from it: a player may be typing at the board, thinking it the chat."""

    def __init__(self, items: Sequence[Item], *, opened_by_letter: bool) -> None:
        super().__init__("Menu", items)
        self._letters = {"j", "k", *(item.key for item in items)}
        self._word_ends_at = time.monotonic() + WORD_PAUSE_SECONDS if opened_by_letter else 0.0

    def take_key_directly(self, key: str) -> bool:
        """Drop a character that is no item's key, and all that follow it without a pause."""
        now = time.monotonic()
        is_text = len(key) == 1 or key in ("space", "backspace")
        dropped = is_text and (now < self._word_ends_at or key.lower() not in self._letters)
        self._word_ends_at = now + WORD_PAUSE_SECONDS if dropped else 0.0
        return dropped
