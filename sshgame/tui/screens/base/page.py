"""The base of screens that fill the terminal."""

from collections.abc import Callable
from typing import Any, Protocol, cast

from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import Reactive

from sshgame.backend.session.session import Session
from sshgame.tui.drawing import TEXT, Ink
from sshgame.tui.host import ClientScreen
from sshgame.tui.screens.base.session_app import SessionApp
from sshgame.tui.screens.base.timers import Timers
from sshgame.tui.widgets import StatusLine

BACK = Binding("escape,q", "close", "back", tooltip="Go back")
"""The last of a page's bindings, so that the footer always keeps it."""


class Source(Protocol):
    def listen(self, listener: Callable[[], None], /) -> None: ...

    def unlisten(self, listener: Callable[[], None], /) -> None: ...


class Page(ClientScreen[None]):
    """Composes a TitleBar, its own widgets, a StatusLine and a KeyBar."""

    # It has only a background of its own, which Textual can then fill in without rendering.
    BLANK = True
    # It never scrolls, so the size that a layout gives it need not ask for another.
    virtual_size = Reactive(Size(0, 0))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.timers = Timers(self.client)
        """They end with the page."""
        self._sources: dict[Source, Callable[[], None]] = {}

    def follow(self, source: Source, listener: Callable[[], None]) -> None:
        """Listen whenever this page is on top. Call it before the page opens."""
        self._sources[source] = listener

    def on_screen_resume(self) -> None:
        for source, listener in self._sources.items():
            source.listen(listener)

    def on_screen_suspend(self) -> None:
        for source, listener in self._sources.items():
            source.unlisten(listener)

    def on_unmount(self) -> None:
        self.timers.cancel_all()
        Page.on_screen_suspend(self)

    def say(self, text: str, ink: Ink = TEXT) -> None:
        status = next(iter(self.query(StatusLine)), None)
        if status is None:
            self.mount(status := StatusLine())
        status.show_notice([(text, ink)])

    def clear_notice(self) -> None:
        for status in self.query(StatusLine):
            status.show_notice("")

    def before_input(self) -> None:
        self.clear_notice()

    def action_close(self) -> None:
        self.close()


class SessionPage(Page):
    """A page that acts for a player. It hears of their session by `SessionChanged`."""

    @property
    def session_app(self) -> SessionApp:
        return cast(SessionApp, self.client)

    @property
    def session(self) -> Session:
        return self.session_app.session
