"""The screen of one match, of a lesson, and of a decision tried again."""

from sshgame.tui.screens.match.boards import BoardsScreen
from sshgame.tui.screens.match.competition import match_screen
from sshgame.tui.screens.match.screen import MatchScreen
from sshgame.tui.screens.match.training import LessonScreen, PracticeScreen

__all__ = ["BoardsScreen", "LessonScreen", "MatchScreen", "PracticeScreen", "match_screen"]
