"""Menus, questions and prompts, over a page that stays in sight. Push them as screens."""

import time
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from sshgame.tui.drawing import BAD, TEXT, Ink, Line, line_width
from sshgame.tui.host import ClientScreen
from sshgame.tui.screens.base.page import Page
from sshgame.tui.widgets import ActionList, Item, KeyBar, TextField, to_content

T = TypeVar("T")

WORD_PAUSE_SECONDS = 0.7
"""Letters closer together than this may be parts of one word."""


class Dialog(ClientScreen[Any], ModalScreen[Any]):
    """A framed box with a title, some text, and what `compose_body` yields."""

    def __init__(self, title: str, text: Line = "", **options: Any) -> None:
        super().__init__(**options)
        self._title, self._text = title, text

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="box") as box:
            box.border_title = Content(self._title)
            if self._text:
                yield Static(to_content(self._text), id="text")
            yield from self.compose_body()
        yield KeyBar()

    def action_close(self) -> None:
        self.close()

    def outlasts_match(self) -> bool:
        """One that has just been sent has done its job."""
        return not self.awaits_result

    def say(self, text: str, ink: Ink = TEXT) -> None:
        """The page beneath shows it, since a dialog that has news is usually closing."""
        pages = (each for each in reversed(self.client.screen_stack) if isinstance(each, Page))
        next(pages).say(text, ink)

    def refuse(self, text: str) -> None:
        refusal = next(iter(self.query("#refusal").results(Static)), None)
        if refusal is None:
            self.query_one("#box").mount(refusal := Static(id="refusal"))
        refusal.update(to_content([(text, BAD)]))


class Menu(Dialog):
    """Closes when an item is chosen, and then runs its action."""

    BINDINGS = [
        Binding("up", "focused.cursor_up", "choose", key_display="↑↓", priority=True),
        Binding("enter", "focused.select", "select", priority=True),
        Binding("escape", "close", "close"),
    ]

    def __init__(
        self, title: str, items: Sequence[Item], text: Line = "", *, aside: bool = False
    ) -> None:
        """`aside` puts it at the bottom right, to leave a board in sight."""
        super().__init__(title, text)
        self._items = items
        self.set_class(aside, "-aside", update=False)

    def compose_body(self) -> ComposeResult:
        yield ActionList([item._replace(action=partial(self._run, item)) for item in self._items])

    def on_mount(self) -> None:
        widest = max(line_width(item.label) + line_width(item.detail) for item in self._items)
        self.query_one("#box").styles.width = max(widest + 14, 48 if self._text else 32)

    def outlasts_match(self) -> bool:
        """What it offers may be out of date by then."""
        return False

    def _run(self, item: Item) -> None:
        self.close()
        if item.action:
            item.action()


class CautiousMenu(Menu):
    """Words choose nothing from it: the player may think that a text field has the keys."""

    def __init__(
        self, title: str, items: Sequence[Item], text: Line = "", *, after_letter: bool = False
    ) -> None:
        """`after_letter`: the key that opened it may itself have been part of a word."""
        super().__init__(title, items, text)
        self._letters = {"j", "k", *(item.key for item in items)}
        self._word_ends_at = time.monotonic() + WORD_PAUSE_SECONDS if after_letter else 0.0

    def take_key_directly(self, key: str) -> bool:
        """Drop a character that is no item's key, and all that follow it without a pause."""
        now = time.monotonic()
        is_text = len(key) == 1 or key in ("space", "backspace")
        dropped = is_text and (now < self._word_ends_at or key.lower() not in self._letters)
        self._word_ends_at = now + WORD_PAUSE_SECONDS if dropped else 0.0
        return dropped


def confirm(
    title: str, question: str, yes: str, action: Callable[[], object], *, after_letter: bool = False
) -> Menu:
    """Enter alone answers no."""
    answers = [Item("No, go back", key="n"), Item(yes, action, "y")]
    return CautiousMenu(title, answers, question, after_letter=after_letter)


class Prompt(Dialog, Generic[T]):
    """Asks for a line of text. An answer that is refused stays in the field, to be put right."""

    BINDINGS = [
        Binding("enter", "submit", "done", priority=True),
        Binding("escape", "close", "cancel"),
    ]

    def __init__(
        self,
        title: str,
        text: str,
        work: Callable[[str], Coroutine[Any, Any, T]],
        then: Callable[[T], object] | None = None,
        *,
        value: str = "",
        limit: int = 200,
    ) -> None:
        """`work` gets the answer. Once it returns, the prompt closes and `then` gets its result."""
        super().__init__(title, text)
        self._work, self._then = work, then
        self.field = TextField(value, limit=limit)

    def compose_body(self) -> ComposeResult:
        yield self.field

    def action_submit(self) -> None:
        if not (answer := self.field.value.strip()):
            self.close()
        elif not self.busy:
            self._submit(answer)

    @work
    async def _submit(self, answer: str) -> None:
        result = await self._work(answer)
        self.close()
        if self._then:
            self._then(result)
