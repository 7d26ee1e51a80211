"""Putting a match in the place of an app's pages, and bringing them back. Each stack is a mode."""

import itertools
from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.screen import Screen

from sshgame.tui.host.internals import HostedScreen
from sshgame.tui.host.settling import Settler
from sshgame.tui.host.workers import Workers

ScreenFactory = Callable[[], Screen[Any]]

_MODE_NUMBERS = itertools.count()


def _outlasts_match(screen: Screen[Any]) -> bool:
    return not isinstance(screen, HostedScreen) or screen.outlasts_match()


class ScreenStacks:
    def __init__(self, app: App[Any], workers: Workers, settler: Settler) -> None:
        self._app, self._workers, self._settler = app, workers, settler
        self.kept_mode = ""
        self.unwanted: set[Screen[Any]] = set()
        """Screens that close as soon as they are on top."""

    def replace(self, screen: ScreenFactory, *, keep: bool = False) -> None:
        """Show this screen alone. With `keep`, pages that are open wait for `restore`."""
        app = self._app
        if keep and not self._settler.kept and any(map(_outlasts_match, app.screen_stack[1:])):
            self._close_what_is_stale()
            self._settler.kept, self.kept_mode = app.screen_stack, app.current_mode
        mode = f"mode {next(_MODE_NUMBERS)}"
        app.add_mode(mode, screen)
        self._switch_to(mode)

    def restore(self) -> bool:
        """Go back to the screens that were kept, and return whether there were any."""
        if not self._settler.kept:
            return False
        self._settler.kept, mode, self.kept_mode = [], self.kept_mode, ""
        self._switch_to(mode)
        self._close_what_is_stale()
        return True

    def _switch_to(self, mode: str) -> None:
        stack, old_mode = self._app.screen_stack, self._app.current_mode
        self._app.switch_mode(mode)
        if old_mode != self.kept_mode:
            self._workers.cancel_for(stack)
            self.unwanted.difference_update(stack)
            self._app.remove_mode(old_mode)
            self._settler.hold()

    def _close_what_is_stale(self) -> None:
        pages = self._app.screen_stack[1:]
        self.unwanted.update(each for each in pages if not _outlasts_match(each))
        self.pop_unwanted()

    def pop_unwanted(self) -> None:
        if self._app.screen in self.unwanted:
            self._app.screen.dismiss()

    def close(self, screen: Screen[Any]) -> None:
        """Close it, and any above it."""
        if screen in self._settler.kept[1:]:
            self.unwanted.add(screen)
        while screen in self._app.screen_stack:
            self._app.screen.dismiss()
