"""The menu on Esc. The backend says which items may be offered, and which need a warning."""

from collections.abc import Callable
from functools import partial

from sshgame.backend.match.allowed import SeatAction
from sshgame.backend.match.model.view import MatchView
from sshgame.tui.games.base import MatchSource
from sshgame.tui.widgets import Item

_ITEMS = {
    SeatAction.CLAIM: ("Claim the win", "w"),
    SeatAction.ACCEPT_DRAW: ("Accept the draw", "d"),
    SeatAction.DECLINE_DRAW: ("Decline the draw", "n"),
    SeatAction.OFFER_DRAW: ("Offer a draw", "d"),
    SeatAction.RETRACT: ("Take back your offer", "x"),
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
