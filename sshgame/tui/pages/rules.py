"""The rules of each game, on `?`."""

from sshgame.games import GAMES
from sshgame.tui.kit import ACCENT, Canvas, Hints, Line, Page, Region, Scroller, wrap
from sshgame.tui.pages.parts import SIDEWAYS, column, draw_tabs, rows_of

_NAMES = tuple(GAMES)


class RulesPage(Page):
    heading = "Rules"

    def __init__(self, game_name: str) -> None:
        super().__init__()
        self._turn_to(_NAMES.index(game_name))

    def _turn_to(self, index: int) -> None:
        self._index, self._scroller = index % len(_NAMES), Scroller()

    def draw(self, canvas: Canvas, area: Region) -> None:
        area = column(area)
        titles = [GAMES[name].title for name in _NAMES]
        draw_tabs(canvas, rows_of(area, 1, 1), titles, self._index, self._turn_to)
        lines: list[Line] = []
        for heading, paragraphs in GAMES[_NAMES[self._index]].manual:
            lines += [[(line, ACCENT)] for line in wrap(heading, area.width - 2)]
            for paragraph in paragraphs:
                lines += wrap(paragraph, area.width - 2) + [""] * paragraph.endswith(".")
            lines += [""] * bool(lines[-1])
        self._scroller.draw(canvas, rows_of(area, 3).grow((0, 0, 1, 0)), lines[:-1])

    def press(self, key: str) -> None:
        if key in SIDEWAYS:
            self._turn_to(self._index + SIDEWAYS[key])
        elif key in ("escape", "?", "q", "enter"):
            self.close()
        else:
            self._scroller.press(key)

    def hints(self) -> Hints:
        return [("↑↓", "scroll"), ("←→", "game"), ("esc", "back")]
