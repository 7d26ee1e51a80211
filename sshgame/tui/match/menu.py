"""The menu on Esc. It offers only what can be done now."""

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from sshgame.backend import KEY_BENEFITS
from sshgame.tui.kit import Item, Menu, confirm

if TYPE_CHECKING:
    from sshgame.tui.match.page import MatchPage

Work = Callable[[], Coroutine[Any, Any, None]]


def resume_line(page: "MatchPage") -> str:
    return page.session.ssh_command(f"resume {page.session.resume_code}")


def _doing(page: "MatchPage", label: str, key: str, work: Work, question: str = "") -> Item:
    def do() -> None:
        page.act(work())

    asking = confirm(label, question, f"Yes, {label.lower()}", do)
    return Item(label, (lambda: page.ask(asking)) if question else do, key)


def _ending_items(page: "MatchPage") -> list[Item]:
    handle, view, other = page.handle, page.handle.view, 1 - (page.handle.seat or 0)
    items = []
    if handle.grace_left(other) == 0:
        label = "End the match" if view.can_abort else "Claim the win"
        items.append(_doing(page, label, "w", handle.claim))
    if view.draw_offer == other:
        items.append(_doing(page, "Accept the draw", "d", handle.offer_draw))
        items.append(_doing(page, "Decline the draw", "n", handle.decline_draw))
    elif view.draw_offer is None and not view.players[other].computer:
        items.append(_doing(page, "Offer a draw", "d", handle.offer_draw))
    if view.can_abort:
        items.append(_doing(page, "Abort", "a", handle.abort, "End this match with no result?"))
    items.append(_doing(page, "Resign", "r", handle.resign, "Give up, and lose this match?"))
    return items


def _chat_items(page: "MatchPage") -> list[Item]:
    handle, muted = page.handle, page.handle.view.muted
    opponent = handle.view.players[1 - (handle.seat or 0)]
    if opponent.computer:
        return []
    never = f"Mute {opponent.name}, and never be paired with them again?"
    chat = [
        Item("Chat", page.open_chat, "t"),
        _doing(page, "Unmute" if muted else "Mute", "m", lambda: handle.mute(not muted)),
    ]
    return [*(chat if page.can_chat else []), _doing(page, "Block", "b", handle.block, never)]


def match_menu(page: "MatchPage") -> Menu:
    back = Item("Back to the match")
    items = [back, *(_ending_items(page) if page.playing else []), *_chat_items(page)]
    items.append(Item("Rules and keys", page.open_rules, "?"))
    if page.session.resume_code and page.playing:
        text = f"If you are cut off, come back with:\n\n{resume_line(page)}\n\n{KEY_BENEFITS}"
        items.append(Item("Resume code", lambda: page.ask(Menu("Guest", [back], text)), "c"))
    if not page.pressing:
        items.append(Item("Leave for now" if page.playing else "Leave", page.close, "q"))
    return Menu("Menu", items)
