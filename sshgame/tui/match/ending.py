"""What a finished match adds to the boards: the result, and what to do next."""

from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from sshgame.tui.kit import CURSOR, TEXT, Canvas, Item, Region, ink
from sshgame.tui.pages.review import open_review

if TYPE_CHECKING:
    from sshgame.tui.match.page import MatchPage

SETTLE_SECONDS = 1.0
"""An Enter this soon after the end was meant for the match."""


class Ending:
    def __init__(self, page: "MatchPage") -> None:
        self._page = page
        self._chosen = 0
        self._deaf_until = monotonic() + SETTLE_SECONDS

    def _buttons(self) -> list[Item]:
        page, handle = self._page, self._page.handle
        review = Item("Review", partial(open_review, page, handle.id), "v")
        buttons = [*([review] if handle.view.game.events else []), Item("Leave", page.close, "q")]
        if handle.seat is not None:
            buttons.insert(0, Item("Rematch", lambda: page.act(handle.rematch()), "r"))
        return buttons

    def _choose(self, index: int, *_: int) -> None:
        self._chosen = index
        if action := self._buttons()[index].action:
            action()

    def press(self, key: str) -> bool:
        keys = [button.key for button in self._buttons()]
        if key.lower() in keys:
            self._choose(keys.index(key.lower()))
        elif key in ("left", "right", "h", "l"):
            self._chosen = (self._chosen + (1 if key in ("right", "l") else -1)) % len(keys)
            self._deaf_until = 0
        elif key != "enter":
            return False
        elif monotonic() > self._deaf_until:
            self._choose(self._chosen)
        return True

    def draw_buttons(self, canvas: Canvas, row: Region) -> None:
        buttons = self._buttons()
        x = row.x + (row.width - 13 * len(buttons) + 1) // 2
        for index, button in enumerate(buttons):
            chosen, spot = index == self._chosen, Region(x + 13 * index, row.y, 12, 1)
            lettering = CURSOR if chosen else TEXT.on("bar")
            key = CURSOR if chosen else ink("gold", "bar", bold=True)
            label = [("▸" if chosen else " ", lettering), (f"{button.key} ", key)]
            canvas.line(spot, 0, [*label, (f"{button.label:9}", lettering)])
            canvas.hotspot(spot, partial(self._choose, index))

    def banner(self) -> tuple[str, str]:
        """The result in a word, with the new rating, and the colour behind it."""
        view, seat = self._page.handle.view, self._page.handle.seat
        assert view.game.outcome
        winner, own = view.game.outcome.winner, view.players[seat or 0]
        word, ground = ("VICTORY", "cursor") if winner == seat else ("DEFEAT", "fire")
        if winner is None or seat is None:
            word, ground = "MATCH OVER", "hull"
        rating = ""
        if seat is not None and own.rating is not None and own.rating_change is not None:
            rating = f"    {own.rating + own.rating_change} ({own.rating_change:+})"
        return " ".join(word) + rating, ground

    def result(self) -> str:
        view = self._page.handle.view
        assert view.game.outcome
        names = [player.name for player in view.players]
        return view.config.game.describe_outcome(view.game.outcome, names, self._page.handle.seat)

    def rematch_news(self) -> str:
        view, seat = self._page.handle.view, self._page.handle.seat
        if seat is None:
            return ""
        other = view.players[1 - seat]
        if not other.present:
            return f"{other.name} has left."
        if view.wants_rematch[1 - seat]:
            return f"{other.name} wants a rematch."
        return "You have offered a rematch." if view.wants_rematch[seat] else ""
