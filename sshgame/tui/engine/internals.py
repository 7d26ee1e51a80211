"""Every private name of Textual's that we rely on, to run hundreds of apps in one process."""

import asyncio
import os
from collections.abc import Iterable
from contextlib import nullcontext
from types import SimpleNamespace
from typing import Any

import textual.app
from textual import constants
from textual._compositor import LayoutUpdate
from textual.app import App
from textual.css.stylesheet import Stylesheet
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip


def share_process() -> None:
    """Undo what Textual assumes about owning the process and its environment."""
    # Apps end out of order, so a redirection would leave stdout pointing at a dead one.
    vars(textual.app).update(redirect_stdout=nullcontext, redirect_stderr=nullcontext)
    # From Python 3.12 an app makes the shared loop's tasks eager, and asyncssh's logins then hang.
    patient = {name: value for name, value in vars(asyncio).items() if name != "eager_task_factory"}
    vars(textual.app)["asyncio"] = SimpleNamespace(**patient)
    # Each app would register every theme, and we use none.
    default = "textual-dark"
    vars(textual.app)["BUILTIN_THEMES"] = {default: vars(textual.app)["BUILTIN_THEMES"][default]}
    for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
        del os.environ[name]
    vars(constants).update(
        PRESS="",
        SCREENSHOT_DELAY=-1,
        SHOW_RETURN=False,
        LOG_FILE=None,
        DEBUG=False,
        FILTERS="",
        COLOR_SYSTEM="truecolor",
    )


class _NoStyles(Stylesheet):
    """Screens draw with inks, so there is no CSS to parse or apply."""

    def add_source(self, *args: Any, **kwargs: Any) -> None:
        pass

    def apply(self, *args: Any, **kwargs: Any) -> None:
        pass

    def update_nodes(self, *args: Any, **kwargs: Any) -> None:
        pass


_NO_STYLES = _NoStyles()


class LeanApp(App[None], inherit_bindings=False):
    """An app without CSS, tooltips, toasts or a command palette."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.stylesheet = _NO_STYLES
        self._disable_tooltips = self._disable_notifications = True

    def composed(self, screen: Screen[Any], lines: Iterable[Iterable[Strip]]) -> None:
        """The compositor has laid out and rendered a whole screen."""
        raise NotImplementedError

    def crashed(self, error: Exception) -> None:
        raise NotImplementedError

    def removed(self, screen: Screen[Any]) -> None:
        """Textual has finished with a screen that was popped."""
        raise NotImplementedError

    async def _replace_screen(self, screen: Screen[Any]) -> Screen[Any]:
        await super()._replace_screen(screen)
        # Callbacks already in this queue may still wait on the screen.
        self.call_next(self.removed, screen)
        return screen

    def dismantle(self) -> None:
        """Break every cycle, so that no pause of the garbage collector is needed to free us."""
        for part in (self._animator, self):
            vars(part).clear()

    def get_css_variables(self) -> dict[str, str]:
        return {}

    def _get_default_css(self) -> list[Any]:
        return []

    def _display(self, screen: Screen[Any], renderable: object) -> None:
        if isinstance(renderable, LayoutUpdate) and self._running:
            self.composed(screen, renderable.strips)

    def _set_pointer_shape(self, shape: str) -> None:
        """Older terminals print the code for this as text."""

    def _handle_exception(self, error: Exception) -> None:
        # Textual's own prints every local, fleets included.
        self.crashed(error)


class LeanScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    ALLOW_SELECT = False

    @property
    def laid_out(self) -> bool:
        """Whether the compositor has given this screen the terminal's present size."""
        return self._size == self.app.size

    def _get_default_css(self) -> list[Any]:
        return []

    def _screen_resized(self, size: Size) -> None:
        if size != self._size:
            super()._screen_resized(size)

    def _compositor_refresh(self) -> None:
        # The terminal may have been resized again while this size waited in Textual's queue.
        if self._compositor.size == self.app.size:
            self.app._display(self, self._compositor.render_full_update())
