"""The daily puzzle: the page of times and days, and the board on which one is solved."""

from sshgame.tui.screens.puzzle.daily import DailyScreen
from sshgame.tui.screens.puzzle.screen import PuzzleScreen

__all__ = ["DailyScreen", "PuzzleScreen"]
