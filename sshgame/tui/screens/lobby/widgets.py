"""The lobby's choice of game, and its glimpse of the talk."""

from collections.abc import Sequence

from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget

from sshgame.backend.session.session import Session
from sshgame.backend.talk.feed import TalkLine
from sshgame.backend.talk.talk import Talk
from sshgame.games import AnyGame
from sshgame.tui.drawing import ACCENT, CHOSEN, DIM, TEXT, Line, line_width, spans_of, wrap_line
from sshgame.tui.screens.people.talk import talk_entry
from sshgame.tui.widgets import to_content


def _link(line: Line, action: str) -> Content:
    return to_content(line).stylize(Style.from_meta({"@click": action}))


class GamePicker(Widget):
    """The games in a row, and what the chosen one is. `Tabs` would be eight widgets a visitor."""

    game: reactive[AnyGame | None] = reactive(None)

    def __init__(self, games: Sequence[AnyGame]) -> None:
        super().__init__()
        self.auto_links = False
        self._games = games

    def render(self) -> Content:
        games = self._games
        spare = self.size.width - sum(len(game.title) for game in games) - len("◂  ▸")
        if spare < 2 * len(games):
            games = [game for game in games if game is self.game]
        margin = " " * min(max(spare // (2 * len(self._games)), 1), 3)
        names = [
            _link(
                [(f"{margin}{game.title}{margin}", CHOSEN if game is self.game else TEXT)],
                f"screen.pick({game.name!r})",
            )
            for game in games
        ]
        return Content.assemble(
            _link([("◂ ", DIM)], "screen.turn(-1)"),
            *names,
            _link([(" ▸", DIM)], "screen.turn(1)"),
            to_content([(f"\n{self.game.summary}" if self.game else "", DIM)]),
        )


class TalkPreview(Widget):
    """The last lines that fit. A click opens the talk."""

    BORDER_TITLE = "Talk"
    MOST_LINES = 16

    lines: reactive[list[TalkLine]] = reactive(list)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def latest(self) -> list[TalkLine]:
        return self._session.use(Talk).lines[-self.MOST_LINES :]

    def render(self) -> Content:
        width, height = self.size
        rows: list[Line] = []
        for line in self.lines[-height:]:
            label, text = talk_entry(self._session, self._session.use(Talk), line)
            indent = line_width(label)
            first, *rest = wrap_line(text, width - indent)
            rows += [[*spans_of(label), *first], *([(" " * indent, DIM), *row] for row in rest)]
        return to_content(*rows[-height:] or [self._invitation()])

    def _invitation(self) -> Line:
        if self._session.use(Talk).objection:
            return [("No news lately.", DIM)]
        return [("Press ", DIM), ("t", ACCENT), (" to say hello.", DIM)]

    async def on_click(self) -> None:
        await self.run_action("screen.open_tab('t')")
