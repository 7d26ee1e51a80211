"""The screen of one match, and of a lesson."""

from sshgame.tui.screens.match.boards import BoardsScreen
from sshgame.tui.screens.match.lesson import LessonScreen
from sshgame.tui.screens.match.screen import MatchScreen

__all__ = ["BoardsScreen", "LessonScreen", "MatchScreen"]
