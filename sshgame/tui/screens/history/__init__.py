"""What is over and done: finished matches, the leaderboard and profiles."""

from sshgame.tui.screens.history.leaderboard import LeaderboardScreen
from sshgame.tui.screens.history.matches import HistoryScreen
from sshgame.tui.screens.history.profile import ProfileScreen, open_profile

__all__ = ["HistoryScreen", "LeaderboardScreen", "ProfileScreen", "open_profile"]
