"""Menus, questions and line prompts, to pass to `Page.ask`."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from sshgame.tui.engine.canvas import Canvas, centred, line_width
from sshgame.tui.engine.cells import TAIL, cut, to_cells, wrap
from sshgame.tui.engine.inks import ACCENT, CURSOR, STRONG, ink
from sshgame.tui.kit.hints import Hints
from sshgame.tui.kit.lists import Choices, Item
from sshgame.tui.kit.page import Page

_EDGE = ink("sky")


def _frame(canvas: Canvas, box: Region, title: str, lines: Sequence[str]) -> Region:
    """Draw a dialog's box and text, and return the room left under them."""
    inside = canvas.box(box, [(title, ACCENT)], "panel", _EDGE)
    for row, line in enumerate(lines):
        canvas.line(inside, row, line, on="panel")
    return inside.shrink((len(lines), 0, 0, 0))


def _text_lines(text: str, width: int) -> list[str]:
    return [*wrap(text, width - 4), ""] if text else []


class Menu:
    """Closes when an item is chosen, before its action runs, or on Esc."""

    def __init__(
        self, title: str, items: Sequence[Item], text: str = "", *, aside: bool = False
    ) -> None:
        """`aside` puts it at the bottom right, to leave a board in sight."""
        self.title, self.text, self._items, self._aside = title, text, items, aside
        self.choices = Choices()

    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("enter", "select"), ("esc", "close")]

    def draw(self, canvas: Canvas, area: Region, page: Page) -> None:
        self.choices.items = [
            item._replace(action=partial(self._run, item, page)) for item in self._items
        ]
        widest = max(line_width(item.label) + line_width(item.detail) for item in self._items)
        width = min(max(widest + 12, 46 if self.text else 30), area.width)
        lines = _text_lines(self.text, width)
        box = centred(area, width, len(lines) + len(self._items) + 2)
        if self._aside:
            box = box.at_offset((area.right - box.width, area.bottom - box.height))
        self.choices.draw(canvas, _frame(canvas, box, self.title, lines), "panel")

    def _run(self, item: Item, page: Page) -> None:
        page.ask(None)
        if item.action:
            item.action()

    def press(self, key: str, page: Page) -> None:
        if key == "escape":
            page.ask(None)
        else:
            self.choices.press(key)

    def paste(self, text: str) -> None:
        """A paste must never choose anything."""


def confirm(title: str, question: str, yes: str, action: Callable[[], object]) -> Menu:
    """Enter alone answers no."""
    return Menu(title, [Item("No, go back", key="n"), Item(yes, action, "y")], question)


class Prompt:
    """One line of text. It closes before `submit` runs; ask it again to keep what was typed."""

    def __init__(
        self,
        title: str,
        submit: Callable[[str], object],
        *,
        limit: int,
        text: str = "",
        value: str = "",
    ) -> None:
        self.title, self.text, self.value = title, text, value
        self._submit, self._limit = submit, limit

    def hints(self) -> Hints:
        return [("enter", "done"), ("esc", "cancel")]

    def draw(self, canvas: Canvas, area: Region, page: Page) -> None:
        width = min(54, area.width)
        lines = _text_lines(self.text, width)
        box = centred(area, width, len(lines) + 3)
        self.draw_field(canvas, _frame(canvas, box, self.title, lines))

    def draw_field(self, canvas: Canvas, field: Region) -> None:
        cells = to_cells(self.value)
        shown = cut(cells, max(len(cells) - field.width + 1, 0), len(cells)).replace(TAIL, "")
        canvas.fill(field, "bar")
        canvas.put(canvas.put(field.x, field.y, shown, STRONG.on("bar")), field.y, " ", CURSOR)

    def press(self, key: str, page: Page) -> None:
        if key in ("enter", "escape"):
            page.ask(None)
            if key == "enter":
                self._submit(self.value.strip())
        elif key == "backspace":
            self.value = self.value[:-1]
        elif key == "ctrl+u":
            self.value = ""
        elif key == "ctrl+w":
            self.value = "".join(self.value.rstrip().rpartition(" ")[:2])
        elif key == "space" or len(key) == 1:
            self.paste(" " if key == "space" else key)

    def paste(self, text: str) -> None:
        typed = (" " if each.isspace() else each for each in text[: self._limit])
        self.value = (self.value + "".join(filter(str.isprintable, typed)))[: self._limit]
