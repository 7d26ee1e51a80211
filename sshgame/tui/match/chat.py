"""The chat panel."""

from functools import partial
from typing import TYPE_CHECKING

from sshgame.backend import CHAT_PHRASES, ChatLine, Refusal
from sshgame.tui.engine.canvas import wrap_line
from sshgame.tui.kit import (
    ACCENT,
    BAD,
    DIM,
    GOOD,
    TEXT,
    Canvas,
    Hints,
    Line,
    Page,
    Prompt,
    Region,
    ink,
)

if TYPE_CHECKING:
    from sshgame.tui.match.page import MatchPage

_PHRASE_WIDTH = 16
_MOST_ROWS = 6


def chat_line(page: "MatchPage", line: ChatLine) -> Line:
    speaker = GOOD if line.seat == page.handle.seat else BAD
    return [(f"{page.name_of(line.seat)}: ", speaker), (f"“{line.text}”", TEXT)]


def _say(page: "MatchPage", text: str, *_: int) -> None:
    async def send() -> None:
        try:
            await page.handle.say(text)
        except Refusal:
            if not page.chat.value and text not in CHAT_PHRASES:
                page.chat.value = text
            raise

    page.ask(None)
    page.chat.value = ""
    if text:
        page.act(send())


class Chat(Prompt):
    """Keeps what was typed until it has been sent."""

    def __init__(self, page: "MatchPage") -> None:
        super().__init__(
            "Chat", partial(_say, page), limit=page.session.settings.limits.chat_length
        )
        self._page = page

    def hints(self) -> Hints:
        return [("enter", "send"), ("↑↓", "phrase"), ("esc", "close")]

    def press(self, key: str, page: Page) -> None:
        if key in ("up", "down") and self.value in ("", *CHAT_PHRASES):
            ring = ("", *CHAT_PHRASES)
            self.value = ring[(ring.index(self.value) + (1 if key == "down" else -1)) % len(ring)]
        else:
            super().press(key, page)

    def draw(self, canvas: Canvas, area: Region, page: Page) -> None:
        width, view = min(area.width, 76), self._page.handle.view
        said = [chat_line(self._page, line) for line in view.chat[-_MOST_ROWS:]]
        rows = [row for line in said for row in wrap_line(line, width - 4)][-_MOST_ROWS:]
        across = min((width - 4) // _PHRASE_WIDTH, 3)
        height = len(rows) + -(-len(CHAT_PHRASES) // across) + 3
        box = Region((area.width - width) // 2, area.bottom - height, width, height)
        title = "Chat (opponent muted)" if view.muted else "Chat"
        inside = canvas.box(box, [(title, ACCENT)], "panel", ink("sky"))
        for row, line in enumerate(rows):
            canvas.line(inside, row, line, on="panel")
        self.draw_field(canvas, Region(inside.x, inside.y + len(rows), inside.width, 1))
        for index, phrase in enumerate(CHAT_PHRASES):
            row, column = divmod(index, across)
            x, y = inside.x + column * _PHRASE_WIDTH, inside.y + len(rows) + 1 + row
            spot = Region(x, y, _PHRASE_WIDTH, 1)
            canvas.line(spot, 0, [(phrase, DIM)], on="panel")
            canvas.hotspot(spot, partial(self._submit, phrase))
