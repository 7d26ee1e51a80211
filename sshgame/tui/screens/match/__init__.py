"""The screen of one match, of a lesson, and of a decision tried again."""

from sshgame.tui.screens.match.boards import BoardsScreen
from sshgame.tui.screens.match.lesson import LessonScreen
from sshgame.tui.screens.match.practice import PracticeScreen
from sshgame.tui.screens.match.screen import MatchScreen

__all__ = ["BoardsScreen", "LessonScreen", "MatchScreen", "PracticeScreen"]
