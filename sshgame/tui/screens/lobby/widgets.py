"""The lobby's choice of game, and its glimpse of the talk."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.containers import Container
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from sshgame.backend.session.session import Session
from sshgame.backend.talk.feed import TalkLine
from sshgame.backend.talk.talk import Talk
from sshgame.games import AnyGame
from sshgame.tui.drawing import (
    ACCENT,
    CHOSEN,
    DIM,
    TEXT,
    Canvas,
    Line,
    Region,
    line_width,
    spans_of,
    wrap_line,
)
from sshgame.tui.screens.people.talk import talk_entry
from sshgame.tui.widgets import DrawnWidget, to_content

_MOST_LINES = 16


class GamePicker(DrawnWidget):
    """The games in a row, and what the chosen one is. `Tabs` would be eight widgets a visitor."""

    game: reactive[AnyGame | None] = reactive(None)

    def __init__(self, games: Sequence[AnyGame], pick: Callable[[AnyGame], None]) -> None:
        super().__init__()
        self._games, self._pick = games, pick

    def beside(self, step: int) -> AnyGame:
        place = self._games.index(self.game) if self.game in self._games else 0
        return self._games[(place + step) % len(self._games)]

    def draw(self, canvas: Canvas) -> None:
        games, y = self._games, min(canvas.height - 1, 1)
        spare = canvas.width - sum(len(game.title) for game in games) - len("◂  ▸")
        if spare < 2 * len(games):
            games = [game for game in games if game is self.game]
        margin = " " * min(max(spare // (2 * len(self._games)), 1), 3)
        names = [(margin + g.title + margin, CHOSEN if g is self.game else TEXT, g) for g in games]
        parts = [("◂ ", DIM, self.beside(-1)), *names, (" ▸", DIM, self.beside(1))]
        x = (canvas.width - sum(len(text) for text, _, _ in parts)) // 2
        for text, ink, game in parts:
            canvas.hotspot(Region(x, y, len(text), 1), partial(self._clicked, game))
            x = canvas.put(x, y, text, ink)
        if self.game:
            canvas.line(canvas.region, y + 1, self.game.summary, DIM, align="center")

    def _clicked(self, game: AnyGame, *_: int) -> None:
        self._pick(game)


class Lists(Container):
    BLANK = True


def latest_talk(session: Session) -> list[TalkLine]:
    return session.use(Talk).lines[-_MOST_LINES:]


class TalkPreview(Widget):
    """The last lines that fit. A click opens the talk."""

    BORDER_TITLE = "Talk"

    lines: reactive[list[TalkLine]] = reactive(list)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def render(self) -> Content:
        width, height = self.size
        rows: list[Line] = []
        for line in self.lines[-height:]:
            label, text = talk_entry(self._session, self._session.use(Talk), line)
            indent = line_width(label)
            # A line that is too long shows its beginning.
            first, *rest = wrap_line(text, width - indent)[:height]
            rows += [[*spans_of(label), *first], *([(" " * indent, DIM), *row] for row in rest)]
        return to_content(*rows[-height:] or [self._invitation()])

    def _invitation(self) -> Line:
        if self._session.use(Talk).objection:
            return [("No news lately.", DIM)]
        return [("Press ", DIM), ("t", ACCENT), (" to say hello.", DIM)]

    async def on_click(self) -> None:
        await self.run_action("screen.open_tab('t')")
